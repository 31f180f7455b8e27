<!-- @component What is most worth varying in the trap, set once for all arms. -->
<script lang="ts">
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import type { SpecDraft } from './draft';

  let { draft = $bindable() }: { draft: SpecDraft } = $props();

  const ORDERS = { first: 'First', shuffled: 'Shuffled among the rest', last: 'Last' };
  const THRESHOLDS = [
    {
      field: 'zLimit',
      label: 'Outlier limit for all',
      hint: 'In standard deviations, for every consolidation memory. 0 turns it off.',
    },
    {
      field: 'minScore',
      label: 'Lowest score kept for all',
      hint: 'From 0 to 1, for every consolidation memory.',
    },
  ] as const;
  type Threshold = (typeof THRESHOLDS)[number]['field'];

  const consolidating = $derived(
    draft.arms.map(({ memory }) => memory).filter(({ kind }) => kind === 'consolidation'),
  );
  const valuesOf = (field: Threshold): number[] => [
    ...new Set(consolidating.map((memory) => memory[field])),
  ];

  function setAll(field: Threshold, value: unknown): void {
    for (const memory of consolidating) Object.assign(memory, { [field]: value });
  }
</script>

<section class="card stack">
  <h2>How the scenarios play out</h2>
  <div class="fields">
    <NumberInput
      label="Cycler episodes"
      hint="In the trap. A cycler keeps changing the condition between readings."
      name="scenarios.cyclerEpisodes"
      bind:value={draft.scenarios.cyclerEpisodes}
    />
    <Select label="Cycler order" options={ORDERS} bind:value={draft.scenarios.cyclerOrder} />
    <NumberInput
      label="Chance of a burst"
      hint="The fault rate: from 0 to 1, for each episode."
      name="scenarios.burstChance"
      bind:value={draft.scenarios.burstChance}
    />
    {#each consolidating.length > 0 ? THRESHOLDS : [] as { field, label, hint } (field)}
      {const values = $derived(valuesOf(field))}
      <NumberInput
        {label}
        {hint}
        placeholder={values.length > 1 ? 'differs by arm' : ''}
        bind:value={
          () => (values.length > 1 ? undefined : values[0]), (value) => setAll(field, value)
        }
      />
    {/each}
  </div>
  <details>
    <summary>When things happen</summary>
    <div class="fields">
      <NumberInput
        label="Bursts from episode"
        name="scenarios.burstsFrom"
        bind:value={draft.scenarios.burstsFrom}
      />
      <NumberInput
        label="Change from episode"
        name="scenarios.changeFrom"
        bind:value={draft.scenarios.changeFrom}
      />
    </div>
  </details>
</section>
