<!-- @component A provider, its URL and its key, with a connection test. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { check } from '../../engine/core/schema/zod';
  import {
    endpoint,
    modelSpec,
    type CallKind,
    type ConnectionTest,
  } from '../../engine/models/schema/model';
  import { PROVIDERS } from '../../engine/models/schema/providers';
  import { lab } from '../../workers/client';
  import { Attempt, live } from '../async.svelte';
  import Notice from '../parts/Notice.svelte';
  import Problem from '../parts/Problem.svelte';
  import { blankModel, modelOf, originOfUrl, type ModelDraft } from './drafts';
  import Input from './Input.svelte';
  import KeyField from './KeyField.svelte';
  import type { KeyDrafts } from './keys.svelte';
  import Select from './Select.svelte';

  interface Props {
    model: ModelDraft;
    keys: KeyDrafts;
    result?: ConnectionTest;
    kind?: CallKind;
    /** Goes beside the key. */
    children: Snippet;
  }
  let { model = $bindable(), keys, result = $bindable(), kind, children }: Props = $props();

  const origin = $derived(originOfUrl(model.baseUrl));
  const testing = new Attempt();

  const held = live(lab.heldKeys);

  // A verdict on one address, model or key says nothing of the next, though its list may still serve.
  const subject = $derived(
    JSON.stringify([
      { ...model, ...kind, usdPerMillion: undefined },
      keys.keyFor(origin ?? '') ?? held.value?.find((key) => key.origin === origin),
    ]),
  );
  let testedSubject = $state('');

  async function test(): Promise<void> {
    [result, testedSubject] = [undefined, subject];
    const fields = modelOf({ ...model, usdPerMillion: {} });
    const target = model.id ? check(modelSpec, fields) : check(endpoint, fields);
    result = await lab.testConnection(
      target,
      keys.keyFor(originOfUrl(target.baseUrl) ?? ''),
      $state.snapshot(kind),
    );
  }
</script>

<div class="fields">
  <Select
    label="Provider"
    options={PROVIDERS}
    bind:value={
      () => model.provider, (provider) => ([model, result] = [blankModel(provider), undefined])
    }
  />
  <Input
    label="Base URL"
    placeholder={PROVIDERS[model.provider].baseUrl ??
      (model.provider === 'azure' ? 'https://NAME.openai.azure.com' : 'http://127.0.0.1:8080/v1')}
    name="baseUrl"
    bind:value={model.baseUrl}
  />
</div>
<div class="fields">
  <KeyField {origin} {keys} />
  {@render children()}
  {#if model.provider === 'anthropic'}
    <Input
      label="Workspace"
      placeholder="wrkspc_…"
      hint="Needed only for a key that belongs to several workspaces."
      name="workspace"
      bind:value={model.workspace}
    />
  {/if}
</div>
<div class="row">
  <button type="button" disabled={testing.busy} onclick={() => testing.run(test)}>
    {testing.busy ? 'Testing…' : 'Test connection'}
  </button>
  <span class="small muted">
    Lists the models{model.id ? ', and tries a short call of the kind that a run makes' : ''}.
  </span>
</div>
<Problem error={testing.error} />
{#if result && testedSubject === subject}<Notice fault={!result.ok}>{result.message}</Notice>{/if}
