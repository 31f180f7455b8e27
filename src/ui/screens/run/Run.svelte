<script lang="ts">
  import { WORLDS } from '../../../engine/schema/task';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import PhaseDiagram from '../../figures/PhaseDiagram.svelte';
  import { download } from '../../files.svelte';
  import DriverTag from '../../parts/DriverTag.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Pending from '../../parts/Pending.svelte';
  import StorageReminder from '../../parts/StorageReminder.svelte';
  import { route, to } from '../../router.svelte';
  import BoundaryTable from './BoundaryTable.svelte';
  import Continuation from './Continuation.svelte';
  import EpisodeTable from './EpisodeTable.svelte';
  import Measures from './Measures.svelte';
  import Progress from './Progress.svelte';
  import RunHeader from './RunHeader.svelte';

  let { id }: { id: string } = $props();

  const loaded = live(
    () => Promise.all([lab.run(id), lab.report(id)]),
    () => id,
  );
  const [run, report] = $derived(loaded.value ?? []);
  const armIndex = $derived(Math.min(route.number('arm') ?? 0, (report?.arms.length ?? 1) - 1));
  const arm = $derived(report?.arms[armIndex]);
  const cell = $derived.by(() => {
    const [sc, dd] = [route.number('sc'), route.number('dd')];
    return sc && dd ? { sc, dd } : undefined;
  });
</script>

<svelte:head><title>{run?.title ?? 'Run'} · Faultline</title></svelte:head>

{#if run && report && arm}
  <RunHeader {run} />
  <Progress {run} {report} />
  <Continuation {run} {report} />
  {#if run.branch}
    {const { opening, episode, correctBelief } = $derived(run.branch)}
    <Notice>
      A branch: it repeats the first {opening.length} steps of
      <a href={to.episode(run.branch.run, episode, opening.length)}>
        episode {episode} of another run
      </a>, then plays on{correctBelief ? ' with its belief corrected' : ''}. It adds nothing to
      that run's counts.
    </Notice>
  {/if}
  {#if run.spec && WORLDS[run.spec.world].caveat}<Notice>
      {WORLDS[run.spec.world].caveat}
    </Notice>{/if}

  {#if report.arms.length > 1}
    <nav class="row" aria-label="Agents">
      {#each report.arms as { name, successes, n }, index (index)}
        <a
          class="button"
          href={to.run(id, { arm: index, ...cell })}
          aria-current={index === armIndex}
        >
          {name}&ensp;<span class="muted">{successes}/{n}</span>
        </a>
      {/each}
    </nav>
  {/if}

  <div class="split">
    <div class="stack">
      <section class="card stack">
        <div class="stack tight">
          <p class="row small muted"><DriverTag driver={arm.driver} />{arm.agent}</p>
          <h2 class="finding">{arm.finding}</h2>
        </div>
        <PhaseDiagram
          cells={arm.cells}
          boundary={arm.boundary}
          selected={cell}
          linkTo={({ sc, dd }) => to.run(id, { arm: armIndex, sc, dd })}
        />
        <p class="small muted">
          Each cell shows its successes and their 95% interval. Shaded bars are the 95% band of the
          line. Choose a cell to list its episodes.
        </p>
      </section>
      {#key `${armIndex} ${cell?.sc} ${cell?.dd}`}
        <EpisodeTable {id} arm={armIndex} driver={arm.driver} {cell} />
      {/key}
    </div>
    <div class="stack">
      <BoundaryTable {arm} />
      <Measures {arm} />
    </div>
  </div>
  {#if !run.imported}
    <StorageReminder
      label="Export this run"
      save={async () => download(await lab.exportFile(id, 'run-gz'))}
    />
  {/if}
{:else}
  <Pending subject="run" error={loaded.error} />
{/if}

<style>
  .finding {
    font-size: clamp(1.0625rem, 2vw, 1.3125rem);
    line-height: 1.35;
  }
</style>
