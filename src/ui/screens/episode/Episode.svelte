<script lang="ts">
  import type { CollapseSummary } from '../../../engine/schema/collapse/episode';
  import { foldSteps } from '../../../engine/schema/steps';
  import { WORLDS } from '../../../engine/schema/task';
  import { counted } from '../../../engine/schema/words';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Drawing from '../../studies/collapse/drawings/Drawing.svelte';
  import AccuracyChart from '../../studies/collapse/figures/AccuracyChart.svelte';
  import DriverTag from '../../parts/DriverTag.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Pending from '../../parts/Pending.svelte';
  import { route, to } from '../../router.svelte';
  import { describeOutcome } from '../../wording';
  import BranchForm from '../../studies/collapse/episode/BranchForm.svelte';
  import Calls from './Calls.svelte';
  import Parting from '../../studies/collapse/episode/Parting.svelte';
  import StepFacts from '../../studies/collapse/episode/StepFacts.svelte';
  import StepList from './StepList.svelte';
  import Timeline from './Timeline.svelte';

  let { id, number }: { id: string; number: number } = $props();

  const SETTLE_MS = 300;
  const loaded = live(
    () => Promise.all([lab.run(id), lab.episode(id, number)]),
    () => id,
  );
  const [run, episode] = $derived(loaded.value ?? []);
  const steps = $derived(foldSteps(episode?.events ?? []));
  const acts = $derived(steps.flatMap(({ act }) => act ?? []));
  const briefing = $derived(episode?.events.find((event) => event.type === 'start')?.briefing);

  const against = $derived(route.number('against'));
  let wanted = $derived(Math.floor(route.number('step') ?? 0));
  const index = $derived(Math.min(wanted, steps.length - 1));
  const step = $derived(steps[index]);

  // The address follows only once scrubbing settles, because browsers ration history updates.
  $effect(() => {
    const href = to.episode(id, number, wanted || undefined, against);
    const timer = setTimeout(() => history.replaceState(null, '', (route.hash = href)), SETTLE_MS);
    return () => clearTimeout(timer);
  });

  function factsOf({ task, steps: played, maxSteps, planLength }: CollapseSummary): unknown[] {
    return [
      task.world && WORLDS[task.world].title,
      `${task.sc} things to track`,
      `${counted(task.dd, 'condition')} at once`,
      task.seed && `seed ${task.seed}`,
      [task.noise, task.mutation, task.mode].filter(Boolean).join(', '),
      maxSteps &&
        `${played} of ${maxSteps} steps${planLength ? `, where ${planLength} would do` : ''}`,
    ];
  }
</script>

<svelte:head><title>Episode {number} · Faultline</title></svelte:head>

{#if run && episode}
  {const { task, outcome, arm: armIndex, firstDivergence } = $derived(episode.summary)}
  {const arm = $derived(run.arms[armIndex])}
  <div class="stack tight">
    <p class="small">
      <a href={to.run(id, { arm: armIndex, sc: task.sc, dd: task.dd })}>← {run.title}</a>
    </p>
    <div class="row">
      <h1>Episode {number}</h1>
      <span
        class={[
          'tag',
          { accent: outcome?.status === 'success', fault: outcome?.status === 'failure' },
        ]}
      >
        {describeOutcome(outcome)}
      </span>
      {#if arm}<DriverTag driver={arm.driver} />{/if}
    </div>
    <p class="small muted">
      {[arm?.agent, ...factsOf(episode.summary)].filter(Boolean).join(' · ')}
    </p>
  </div>
  {#if outcome?.status === 'not-scored'}<Notice fault>{outcome.detail}</Notice>{/if}

  {#if step && task.world}
    {#if against !== undefined}
      <Parting
        {id}
        {number}
        {against}
        names={run.arms.map(({ name }) => name)}
        onFound={(found) => (wanted ||= found)}
      />
    {/if}
    {#if run.branch && index < run.branch.opening.length}
      <Notice>
        This step is repeated from <a href={to.episode(run.branch.run, run.branch.episode, index)}>
          the original episode
        </a>, whose agent played it.
      </Notice>
    {/if}
    <Timeline bind:step={() => index, (next) => (wanted = next)} {acts} {firstDivergence} />
    <div class="split">
      <div class="stack">
        <Drawing world={task.world} {step} />
        <Calls {step} {briefing} />
        <BranchForm {run} summary={episode.summary} step={index} />
      </div>
      <div class="stack">
        <StepFacts {step} {index} {outcome} />
        <section class="card stack tight">
          <h2>Accuracy over time</h2>
          <AccuracyChart {acts} bind:step={() => index, (next) => (wanted = next)} />
        </section>
        <StepList {acts} bind:step={() => index, (next) => (wanted = next)} />
      </div>
    </div>
  {:else}
    <Notice>The import gave only this episode's outcome, so there are no steps to replay.</Notice>
  {/if}
{:else}
  <Pending subject="episode" error={loaded.error} />
{/if}
