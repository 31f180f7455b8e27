<script lang="ts">
  import { EXPORT_FORMATS, TABLE_FORMATS, type ExportFormat } from '../../../engine/schema/files';
  import type { VerificationDetail } from '../../../engine/schema/report';
  import type { RunOverview } from '../../../engine/schema/run';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import { exportFile, type AnyFormat } from '../../exports';
  import { download } from '../../files.svelte';
  import Menu from '../../parts/Menu.svelte';
  import Problem from '../../parts/Problem.svelte';
  import StatusTag from '../../parts/StatusTag.svelte';
  import { go, route, to } from '../../router.svelte';
  import Verification from './Verification.svelte';

  let { run }: { run: RunOverview } = $props();
  const { id, spec, status } = $derived(run);

  const formats = $derived<ExportFormat[]>(['run-gz', ...TABLE_FORMATS[run.study]]);
  const acting = new Attempt();
  const verifying = new Attempt();
  let verification = $state.raw<VerificationDetail>();

  const save = (format: AnyFormat): Promise<void> =>
    acting.run(async () =>
      download(await exportFile(id, format, { target: route.number('target') })),
    );

  async function verify(): Promise<void> {
    verification = undefined;
    verification = await lab.verifyInDetail(id);
  }

  async function cancel(): Promise<void> {
    if (confirm('Cancel this run? Its results stay, but it cannot be continued.'))
      await lab.cancel(id);
  }

  async function remove(): Promise<void> {
    if (!confirm('Delete this run and all of its episodes? This cannot be undone.')) return;
    await lab.remove(id);
    go(to.home());
  }
</script>

<div class="row apart">
  <div class="row">
    <h1>{run.title}</h1>
    <StatusTag {status} />
    {#if run.imported && spec}<span class="tag">recorded</span>{/if}
  </div>
  <div class="row actions">
    {#if status === 'running'}<button onclick={() => acting.run(() => lab.pause(id))}>
        Pause
      </button>{/if}
    <button disabled={verifying.busy} onclick={() => verifying.run(verify)}>
      {verifying.busy ? 'Verifying…' : 'Verify'}
    </button>
    <Menu label="Export">
      <button disabled={acting.busy} onclick={() => save('html')}>Report, fit to print</button>
      {#each spec ? [...formats, 'spec' as const] : formats as format (format)}
        <button disabled={acting.busy} onclick={() => save(format)}>
          {EXPORT_FORMATS[format].title}
        </button>
      {/each}
    </Menu>
    <Menu label="More">
      {#if spec}<a class="button" href={to.setup({ spec: JSON.stringify(spec) })}>
          New run from this spec
        </a>{/if}
      {#if status !== 'done' && status !== 'cancelled'}
        <button onclick={() => acting.run(cancel)}>Cancel the run</button>
      {/if}
      <button onclick={() => acting.run(remove)}>Delete the run</button>
    </Menu>
  </div>
</div>
<Problem error={acting.error ?? verifying.error} />
{#if verification}<Verification {id} {verification} />{/if}

<style>
  h1 {
    overflow-wrap: anywhere;
  }

  .actions {
    position: relative;
  }
</style>
