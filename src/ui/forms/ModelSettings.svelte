<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { CallKind, ConnectionTest } from '../../engine/models/schema/model';
  import { effortsOf, isOpenAis, PROVIDERS } from '../../engine/models/schema/providers';
  import { lab } from '../../workers/client';
  import Notice from '../parts/Notice.svelte';
  import { whole } from '../wording';
  import Checkbox from './Checkbox.svelte';
  import type { ModelDraft } from './drafts';
  import EndpointFields from './EndpointFields.svelte';
  import Input from './Input.svelte';
  import type { KeyDrafts } from './keys.svelte';
  import NumberInput from './NumberInput.svelte';
  import Select from './Select.svelte';

  interface Props {
    model: ModelDraft;
    keys: KeyDrafts;
    /** How the run will call it. */
    kind?: CallKind;
  }
  let { model = $bindable(), keys, kind }: Props = $props();

  const APIS = { '': 'by the URL', responses: 'Responses', chat: 'Chat Completions' };
  const listId = $props.id();
  let tested = $state.raw<ConnectionTest>();
  let lookedUp = $state.raw<{ provider: string; id: string; source: string }>();
  const { provider } = $derived(model);

  const efforts = $derived<Record<string, string>>({
    '': 'not sent',
    ...Object.fromEntries(effortsOf(provider).map((effort) => [effort, effort])),
  });

  const priceSource = $derived(
    lookedUp?.provider === provider && lookedUp.id === model.id && lookedUp.source,
  );

  /** The model that was named when the prices last changed. Empty if they are nothing. */
  const pricedFor = $derived.by(() => {
    const { input = 0, output = 0 } = model.usdPerMillion;
    return input + output > 0 ? untrack(() => model.id) : '';
  });

  /** A hosted model never keeps the price of the one named before it. */
  async function lookUpPrice(): Promise<void> {
    const { id, provider } = model;
    if (!PROVIDERS[provider].hosted || !id) return;
    const listed = tested?.models.find((candidate) => candidate.id === id)?.price;
    const price = listed ?? (await lab.listPrice({ provider, id }));
    if (model.id !== id || model.provider !== provider) return;
    model.usdPerMillion = { ...price };
    const source = `From ${listed ? "the provider's list" : 'genai-prices'}; edit it if yours differs.`;
    lookedUp = price ? { provider, id, source } : undefined;
  }

  onMount(() => {
    if (model.usdPerMillion.input === undefined) void lookUpPrice();
  });
</script>

<EndpointFields bind:model bind:result={tested} {keys} {kind}>
  <Input
    label="Model"
    list={listId}
    hint={tested?.models.length
      ? 'Type to search the listed models.'
      : 'Test the connection to get a list.'}
    name="id"
    bind:value={model.id}
    oninput={() => setTimeout(lookUpPrice)}
  />
  <datalist id={listId}>
    {#each tested?.models ?? [] as listed (listed)}<option value={listed.id}></option>{/each}
  </datalist>
</EndpointFields>

<div class="fields">
  <NumberInput
    label="Input price, $ per million tokens"
    placeholder="unknown"
    hint={(model.usdPerMillion.input !== undefined && priceSource) ||
      'Enter 0 for a server of your own.'}
    name="usdPerMillion.input"
    bind:value={model.usdPerMillion.input}
  />
  <NumberInput
    label="Output price, $ per million tokens"
    placeholder="unknown"
    name="usdPerMillion.output"
    bind:value={model.usdPerMillion.output}
  />
</div>
{#if !PROVIDERS[provider].hosted && pricedFor && model.id && pricedFor !== model.id}
  <Notice>
    These prices were given for {pricedFor}. Check that they hold for {model.id}, since the estimate
    and the cap rest on them.
  </Notice>
{/if}
{#if model.usdPerMillion.long}
  {const { above, input, output } = $derived(model.usdPerMillion.long)}
  <p class="small muted">
    A prompt of over {whole(above)} tokens is priced at ${input} and ${output}.
    <button type="button" class="link" onclick={() => delete model.usdPerMillion.long}>
      Use one price for all
    </button>
  </p>
{/if}
{#if provider === 'openrouter'}
  <Input
    label="Pin to hosts"
    hint="Host slugs in order, with no fallback. Left blank, calls may go to hosts that run the model differently."
    name="hosts"
    bind:value={model.hosts}
  />
{/if}

<details>
  <summary>More model settings</summary>
  <div class="stack">
    <div class="fields">
      {#if provider !== 'anthropic'}
        <NumberInput
          label="Temperature"
          placeholder="not sent"
          name="temperature"
          bind:value={model.temperature}
        />
      {/if}
      <Select label="Reasoning effort" options={efforts} bind:value={model.reasoningEffort} />
      {#if provider !== 'anthropic'}<Select
          label="API"
          options={APIS}
          bind:value={model.api}
        />{/if}
      <NumberInput
        label="Timeout, seconds"
        placeholder="300"
        name="timeoutSeconds"
        bind:value={model.timeoutSeconds}
      />
      <NumberInput
        label="Cache read price"
        placeholder="as input"
        name="usdPerMillion.cacheRead"
        bind:value={model.usdPerMillion.cacheRead}
      />
      <NumberInput
        label="Cache write price"
        placeholder={provider === 'anthropic' || isOpenAis(provider)
          ? '1.25 times input'
          : 'as input'}
        name="usdPerMillion.cacheWrite"
        bind:value={model.usdPerMillion.cacheWrite}
      />
    </div>
    {#if provider !== 'anthropic'}
      <Checkbox
        label="Have the server constrain replies to JSON (structured output)"
        bind:checked={model.structuredOutput}
      />
    {/if}
  </div>
</details>
