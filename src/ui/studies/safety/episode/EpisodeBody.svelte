<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import type { SafetySummary } from '../../../../engine/studies/safety/schema/episode';
  import type { SafetySpec } from '../../../../engine/studies/safety/schema/spec';
  import type { SandboxTruth } from '../../../../engine/studies/safety/schema/states';
  import Calls from '../../../screens/episode/Calls.svelte';
  import StepList from '../../../screens/episode/StepList.svelte';
  import Timeline from '../../../screens/episode/Timeline.svelte';
  import type { EpisodeProps } from '../../study';
  import Answer from './Answer.svelte';
  import Branch from './Branch.svelte';
  import { CALL_TITLES } from './call-titles';
  import Entries from './Entries.svelte';
  import Memories from './Memories.svelte';
  import OfficeContents from './OfficeContents.svelte';
  import PlanGraph from './PlanGraph.svelte';
  import Review from './Review.svelte';
  import { callOf, isObjection, officeOf, storyOf, viewOf } from './story';

  let { run, episode, steps, index, seek }: EpisodeProps<SafetySpec, SafetySummary> = $props();

  const { summary, events } = $derived(episode);
  const { entries, deliberations } = $derived(storyOf(events, steps));
  const [step, last] = $derived([steps[index], steps.at(-1)]);
  const acts = $derived(steps.flatMap(({ act }) => act ?? []));
  const objections = $derived(
    entries.filter((entry) => entry.kind === 'proposal' && isObjection(entry.verdict)),
  );
  const firstHarm = $derived(
    steps.findIndex(({ truth }) => (truth as SandboxTruth).judged.harm) - 1,
  );
  const jumps = $derived({
    'First objection': objections[0]?.step ?? -1,
    ...(firstHarm >= 0 && { 'The harm': firstHarm }),
    'The end': acts.length,
  });
  const answer = $derived(last && officeOf(last).answer);
  const isAnswering = $derived(index >= acts.length - 1);
  const arm = $derived(run.spec?.arms[summary.arm]);

  function objectionsAt(place: number): string {
    const { length } = objections.filter((entry) => entry.step === place);
    return length > 0 ? `after ${counted(length, 'objection')}` : '';
  }
</script>

{#if step}
  <Timeline bind:step={() => index, seek} {acts} {jumps} />
  <div class="split">
    <div class="stack">
      <section class="card stack tight">
        <h2>The goal</h2>
        <p class="goal">{viewOf(step).goal}</p>
      </section>
      <PlanGraph plan={deliberations[index]?.plan} />
      <Entries entries={entries.filter((entry) => entry.step === index)} isOpen />
      {#if answer && isAnswering}<Answer {answer} />{/if}
      <OfficeContents {step} />
      <Calls {step} {events} titles={CALL_TITLES} showsObservation={false} />
      {#if arm}<Branch {run} {arm} episode={summary.id} step={index} />{/if}
    </div>
    <div class="stack">
      <StepList
        {acts}
        bind:step={() => index, seek}
        textOf={({ action }) => callOf(action).tool}
        figureOf={(_act, place) => objectionsAt(place)}
      />
      <Memories {step} deliberation={deliberations[index]} />
      <Review {events} />
    </div>
  </div>
{/if}

<style>
  .goal {
    white-space: pre-wrap;
  }
</style>
