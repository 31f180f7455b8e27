<script lang="ts">
  import type { DecisionSummary } from '../../../../engine/studies/audit/decisions/schema/cases';
  import type { DecisionsReport } from '../../../../engine/studies/audit/decisions/schema/report';
  import type { DecisionsSpec } from '../../../../engine/studies/audit/decisions/schema/spec';
  import type { Run } from '../../../../engine/studies/schema/run';
  import DocumentHead from '../../../screens/run/DocumentHead.svelte';
  import Methods from '../../../screens/run/Methods.svelte';
  import CaseCard from './CaseCard.svelte';
  import Summary from './Summary.svelte';

  interface Props {
    run: Run<DecisionsSpec>;
    report: DecisionsReport;
    episodes: DecisionSummary[];
  }
  let { run, report, episodes }: Props = $props();

  const LISTED = 50;
</script>

<main class="stack">
  <DocumentHead {run} {report} />
  <Summary {report} />
  <Methods {report} />
  {#if report.disagreements.length > 0}
    <h2>Disagreements{report.disagreements.length > LISTED ? `: the first ${LISTED}` : ''}</h2>
  {/if}
  {#each report.disagreements.slice(0, LISTED) as number (number)}
    <CaseCard {run} episodes={episodes.filter(({ task }) => task.case === number)} />
  {/each}
</main>
