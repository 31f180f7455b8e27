<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import { exportFile } from '../../exports';
  import { download } from '../../files.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Pending from '../../parts/Pending.svelte';
  import StorageReminder from '../../parts/StorageReminder.svelte';
  import { route, to } from '../../router.svelte';
  import { STUDIES } from '../../studies';
  import Continuation from './Continuation.svelte';
  import { setFigureExport } from './figure-export';
  import Progress from './Progress.svelte';
  import RunHeader from './RunHeader.svelte';

  let { id }: { id: string } = $props();

  setFigureExport((format, choice) => exportFile(id, format, choice));

  const target = $derived(route.number('target'));
  /** The runs that test this one's advice, which changes with them. */
  let tests: string[] = [];
  const loaded = live(
    async () => {
      const stored = lab.run(id);
      const [run, report, screens] = await Promise.all([
        stored,
        lab.overview(id, { target }),
        stored.then(({ study }) => STUDIES[study].screens()),
      ]);
      if (report.study === 'collapse')
        tests = report.arms.flatMap((arm) => arm.confirmations.map((test) => test.run));
      return { run, report, screens };
    },
    () => [id, ...tests],
  );
</script>

<svelte:head><title>{loaded.value?.run.title ?? 'Run'} · Faultline</title></svelte:head>

{#if loaded.value}
  {const { run, report, screens } = $derived(loaded.value)}
  <RunHeader {run} />
  <Progress {run} {report} {...screens.setting(run, report)} />
  <Continuation {run} {report} />
  {#if run.branch}
    {const { opening, episode, correctBelief } = $derived(run.branch)}
    <Notice>
      A branch: it repeats {counted(opening.length, 'step')} of
      <a href={to.episode(run.branch.run, episode, opening.length)}>an episode of another run</a>,
      then plays on{correctBelief ? ' with its belief corrected' : ''}. It adds nothing to that
      run's counts.
    </Notice>
  {/if}
  <screens.RunBody {run} {report} />
  {#if !run.imported}
    <StorageReminder
      label="Export this run"
      save={async () => download(await lab.exportFile(id, 'run-gz'))}
    />
  {/if}
{:else}
  <Pending subject="run" error={loaded.error} />
{/if}
