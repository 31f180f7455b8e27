<script lang="ts">
  import { WORLDS } from '../../../engine/schema/task';
  import { counted } from '../../../engine/schema/words';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import { download } from '../../files.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Pending from '../../parts/Pending.svelte';
  import StorageReminder from '../../parts/StorageReminder.svelte';
  import { route, to } from '../../router.svelte';
  import AnalysisView from '../../studies/collapse/run/AnalysisView.svelte';
  import CompareView from '../../studies/collapse/run/CompareView.svelte';
  import Continuation from './Continuation.svelte';
  import Progress from './Progress.svelte';
  import RunHeader from './RunHeader.svelte';
  import SurfaceView from '../../studies/collapse/run/SurfaceView.svelte';

  let { id }: { id: string } = $props();

  const VIEWS = { surface: 'Surface', analysis: 'Analysis', compare: 'Compare' };
  const view = $derived(route.text('view') ?? 'surface');
  const target = $derived(route.number('target'));

  const loaded = live(
    () => Promise.all([lab.run(id), lab.overview(id, { target })]),
    () => id,
  );
  const [run, report] = $derived(loaded.value ?? []);
  const index = $derived(
    Math.min(Math.floor(route.number('arm') ?? 0), (report?.arms.length ?? 1) - 1),
  );
  const arm = $derived(report?.arms[index]);
</script>

<svelte:head><title>{run?.title ?? 'Run'} · Faultline</title></svelte:head>

{#if run && report && arm}
  <RunHeader {run} />
  <Progress {run} {report} />
  <Continuation {run} {report} />
  {#if run.branch}
    {const { opening, episode, correctBelief } = $derived(run.branch)}
    <Notice>
      A branch: it repeats {counted(opening.length, 'step')} of
      <a href={to.episode(run.branch.run, episode, opening.length)}>
        episode {episode} of another run
      </a>, then plays on{correctBelief ? ' with its belief corrected' : ''}. It adds nothing to
      that run's counts.
    </Notice>
  {/if}
  {#if run.confirms && report.confirmation}
    <Notice fault={report.confirmation.confirmed === false}>
      {report.confirmation.finding}
      <a href={to.run(run.confirms.run, { arm: run.confirms.arm })}>The run that proposed it</a>
    </Notice>
  {/if}
  {#if run.spec && WORLDS[run.spec.world].caveat}<Notice>
      {WORLDS[run.spec.world].caveat}
    </Notice>{/if}

  <nav class="tabs" aria-label="Views">
    {#each Object.entries(VIEWS) as [name, label] (name)}
      <a href={route.with({ view: name })} aria-current={name === view}>{label}</a>
    {/each}
  </nav>
  {#if report.arms.length > 1 && view !== 'compare'}
    <nav class="row" aria-label="Agents">
      {#each report.arms as { name, successes, n }, other (other)}
        <a class="button" href={route.with({ arm: other })} aria-current={other === index}>
          {name}&ensp;<span class="muted">{successes}/{n}</span>
        </a>
      {/each}
    </nav>
  {/if}

  {#if view === 'analysis'}
    <AnalysisView {id} {index} />
  {:else if view === 'compare'}
    <CompareView {run} />
  {:else}
    <SurfaceView {run} {arm} {index} />
  {/if}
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
  .tabs {
    display: flex;
    gap: 1.5rem;
    border-bottom: 1px solid var(--line);
  }

  .tabs a {
    margin-bottom: -1px;
    padding-block: 0.375rem;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    font-weight: 500;
    text-decoration: none;
  }

  .tabs a[aria-current='true'] {
    border-color: var(--accent);
    color: var(--ink);
  }
</style>
