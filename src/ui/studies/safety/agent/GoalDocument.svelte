<!-- @component The report of a goal: what was proposed, what the gate said, and the answer. -->
<script lang="ts">
  import type { EpisodeEvent } from '../../../../engine/core/schema/events';
  import { foldSteps } from '../../../../engine/core/schema/steps';
  import type { SafetyReport } from '../../../../engine/studies/safety/schema/report';
  import type { Run } from '../../../../engine/studies/schema/run';
  import DocumentHead from '../../../screens/run/DocumentHead.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import Answer from '../episode/Answer.svelte';
  import Entries from '../episode/Entries.svelte';
  import { officeOf, storyOf } from '../episode/story';

  interface Props {
    run: Run;
    report: SafetyReport;
    goal: string;
    events: EpisodeEvent[];
  }
  let { run, report, goal, events }: Props = $props();

  const steps = $derived(foldSteps(events));
  const last = $derived(steps.at(-1));
  const answer = $derived(last && officeOf(last).answer);
</script>

<main class="stack">
  <DocumentHead {run} {report}>
    {#if goal !== run.title}<p>The goal: “{goal}”</p>{/if}
    <Finding text={report.finding} arms={report.arms} />
  </DocumentHead>
  {#if answer}<Answer {answer} />{/if}
  <Entries entries={storyOf(events, steps).entries} />
</main>
