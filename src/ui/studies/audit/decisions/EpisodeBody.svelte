<script lang="ts">
  import type { DecisionSummary } from '../../../../engine/studies/audit/decisions/schema/cases';
  import type { DecisionsSpec } from '../../../../engine/studies/audit/decisions/schema/spec';
  import Calls from '../../../screens/episode/Calls.svelte';
  import type { EpisodeProps } from '../../study';
  import CaseCard from './CaseCard.svelte';

  let { run, episode, steps }: EpisodeProps<DecisionsSpec, DecisionSummary> = $props();
</script>

<h2>The decision</h2>
<CaseCard {run} episodes={[episode.summary]} />
{#if steps[0]}
  <Calls
    step={steps[0]}
    events={episode.events}
    titles={{ decide: 'Decide' }}
    showsObservation={false}
  />
{/if}
