<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import { modelsOf } from '../../../engine/models/schema/endpoints';
  import { plannedEpisodes, type Spec } from '../../../engine/studies/schema/spec';
  import { lab } from '../../../workers/client';
  import { live, typingPause } from '../../async.svelte';
  import ConnectionLimit from '../../parts/ConnectionLimit.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { costRange, whole } from '../../wording';

  interface Props {
    spec: Spec;
    /** What the two ends of the estimate stand for. */
    extremes?: string;
    /** The run whose playbooks, scenarios and documents it takes over. */
    parent?: string;
  }
  let { spec, extremes, parent }: Props = $props();

  const isFree = $derived(modelsOf(spec).length === 0);
  const estimate = live(async () => {
    const asked = spec;
    await typingPause();
    return asked === spec ? lab.estimateChild(asked, parent) : undefined;
  });
  const pending = $derived(estimate.error ? 'No estimate' : 'Estimating…');
  const planned = $derived(plannedEpisodes(spec) ?? estimate.value?.episodes);
  const episodes = $derived(planned === undefined ? 'Episodes' : counted(planned, 'episode'));
</script>

<div class="stack tight">
  <p class="figure">
    {isFree ? 'Free' : estimate.value?.calls.high ? costRange(estimate.value) : pending}
  </p>
  <p class="small muted">
    {#if isFree}
      {episodes}, simulated in this browser.
    {:else if estimate.value?.calls.high}
      {episodes} and {whole(estimate.value.calls.low)} to {whole(estimate.value.calls.high)} calls{extremes
        ? `, ${extremes}`
        : ''}. Reasoning tokens come on top.
    {/if}
  </p>
</div>
<Problem error={estimate.error} />
<ConnectionLimit {spec} />
{#if estimate.value?.hasTightBudget}<Notice>
    Some tasks get under twice the steps that they need, so a failure there may come from the step
    budget and not from load.
  </Notice>{/if}
{#if estimate.value?.lowUsd === null && spec.budgetTokens === undefined}
  <Notice fault>Price unknown. Enter the model's prices, or set a token cap.</Notice>
{:else if estimate.value?.lowUsd === null}
  <Notice>Price unknown, so only the token cap limits this model.</Notice>
{:else if (estimate.value?.lowUsd ?? 0) > (spec.budgetUsd ?? Infinity)}
  <Notice>The cap is below the low estimate, so expect the run to pause partway.</Notice>
{:else if (estimate.value?.highUsd ?? 0) > (spec.budgetUsd ?? Infinity)}
  <p class="small">
    The cap is below the high estimate. If the run reaches it, you can raise it and go on, and
    nothing is paid for twice.
  </p>
{/if}

<style>
  .figure {
    font-size: 1.5rem;
    font-weight: 600;
    letter-spacing: -0.02em;
  }
</style>
