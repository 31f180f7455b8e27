<script lang="ts">
  import { countedEntries } from '../../../../engine/playbook/schema/library';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import type { MemoryDraft } from './arm-draft';

  let { memory = $bindable(), isSimulated }: { memory: MemoryDraft; isSimulated: boolean } =
    $props();

  const COMBINATIONS = { mean: 'Their mean', median: 'Their median' };
  const CURATIONS = {
    curated: 'Curated',
    no_curate: 'Ablation: append everything',
    random: 'Ablation: random order',
    greedy: 'Ablation: longest first',
  };
  const { kind } = $derived(memory);
  const playbooks = live(lab.playbooks);
  const [startId, version] = $derived(memory.startFrom.split('@'));
  const start = $derived(playbooks.value?.find(({ id }) => id === startId));
  const unread = live(async () =>
    start && isSimulated ? (await lab.playbookOutline(start.id)).advice : 0,
  );
  const starts: Record<string, string> = $derived({
    '': 'An empty memory',
    ...(memory.startFrom && {
      [memory.startFrom]: start
        ? `${start.title}, version ${version}`
        : 'A playbook that is not in this browser',
    }),
    ...Object.fromEntries(
      (playbooks.value ?? []).map(({ id, title, entries }) => [
        id,
        `${title} (${countedEntries(entries)})`,
      ]),
    ),
  });
</script>

{#if kind === 'playbook' || kind === 'ace'}
  <Select label="Start from" options={starts} bind:value={memory.startFrom} />
  {#if unread.value}
    <Notice>
      A simulated agent reads only estimates, so it ignores this playbook's written advice ({countedEntries(
        unread.value,
      )}). To test that, have a language model drive it.
    </Notice>
  {/if}
{/if}
<details>
  <summary>More memory settings</summary>
  <div class="stack">
    <div class="fields">
      {#if kind === 'consolidation'}
        <NumberInput
          label="Outlier limit"
          hint="In standard deviations. 0 turns it off."
          name="zLimit"
          bind:value={memory.zLimit}
        />
        <NumberInput label="Lowest score kept" name="minScore" bind:value={memory.minScore} />
      {:else if kind === 'playbook'}
        <Select
          label="Combine observations by"
          options={COMBINATIONS}
          bind:value={memory.combine}
        />
        <NumberInput
          label="Observations in use"
          placeholder="all"
          hint="The most reliable stay. The source project kept 10."
          name="maxObservations"
          bind:value={memory.maxObservations}
        />
      {:else if kind === 'ace'}
        <Select label="Curation" options={CURATIONS} bind:value={memory.curation} />
        <NumberInput label="Rounds of reflection" name="rounds" bind:value={memory.rounds} />
      {/if}
      <NumberInput
        label="Prompt cap, tokens"
        hint="It limits what enters a prompt, never what is kept."
        name="promptCap"
        bind:value={memory.promptCap}
      />
      <NumberInput
        label="Frozen after episode"
        placeholder="never"
        hint="Later episodes test what it has."
        name="frozenAfter"
        bind:value={memory.frozenAfter}
      />
    </div>
    <div>
      {#if kind === 'consolidation'}
        <Checkbox
          label="Keep episodes of mixed conditions apart from the rest"
          bind:checked={memory.byContext}
        />
      {:else}
        {#if kind === 'playbook'}
          <Checkbox
            label="Split an episode's readings by their condition"
            bind:checked={memory.split}
          />
        {:else if kind === 'hierarchical'}
          <Checkbox
            label="Allow for bad readings, and for a world that changes"
            bind:checked={memory.robust}
          />
        {:else if kind === 'ace'}
          <Checkbox
            label="Tell it each answer's score, which can give away the key"
            bind:checked={() => memory.seesScores ?? false, (on) => (memory.seesScores = on)}
          />
        {/if}
        <Checkbox label="Shuffle what is recalled, as a control" bind:checked={memory.shuffled} />
      {/if}
    </div>
  </div>
</details>
