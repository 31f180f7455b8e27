<!-- @component A model for a run: one that is connected already, or else all that it takes to connect one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { sameJson } from '../../engine/core/schema/json';
  import { nameOfConnection, type CallKind } from '../../engine/models/schema/model';
  import { lab } from '../../workers/client';
  import { live } from '../async.svelte';
  import { draftOfModel, originOfUrl, withoutBlanks, type ModelDraft } from './drafts';
  import KeyField from './KeyField.svelte';
  import type { KeyDrafts } from './keys.svelte';
  import ModelSettings from './ModelSettings.svelte';
  import Select from './Select.svelte';

  interface Props {
    model: ModelDraft;
    keys: KeyDrafts;
    /** How the run will call it. */
    kind?: CallKind;
  }
  let { model = $bindable(), keys, kind }: Props = $props();

  const connected = live(lab.connectedModels);
  const byName = $derived(new Map(connected.value?.map((one) => [nameOfConnection(one), one])));
  const options = $derived({
    '': 'Another, set up below',
    ...Object.fromEntries([...byName.keys()].map((name) => [name, name])),
  });
  const settingsOf = (draft: ModelDraft): object =>
    withoutBlanks({ ...draft, structuredOutput: draft.structuredOutput || undefined });
  const opening = untrack(() => settingsOf(model));
  /** A form that opens with one of them shows it as chosen. */
  const recognised = $derived(
    [...byName].find(([, one]) => sameJson(settingsOf(draftOfModel(one)), opening))?.[0] ?? '',
  );
  let picked = $state<string>();
  /** The form may put another model here, as when one is shared among the arms. */
  const chosen = $derived.by(() => {
    const name = picked ?? recognised;
    const { id, baseUrl } = byName.get(name) ?? {};
    return id === model.id && baseUrl === model.baseUrl ? name : '';
  });

  function choose(name: string): void {
    picked = name;
    if (byName.has(name)) model = draftOfModel(byName.get(name));
  }
</script>

{#if byName.size > 0}
  <Select label="Your models" {options} bind:value={() => chosen, choose} />
{/if}
{#if byName.has(chosen)}
  <KeyField origin={originOfUrl(model.baseUrl)} {keys} />
  <div>
    <button type="button" class="link small" onclick={() => choose('')}>Change its settings</button>
  </div>
{:else}
  <ModelSettings bind:model {keys} {kind} />
{/if}
