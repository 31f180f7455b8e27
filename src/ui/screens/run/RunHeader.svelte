<script lang="ts">
  import type { VerificationDetail } from '../../../engine/run/schema/report';
  import {
    EXPORT_FORMATS,
    TABLE_FORMATS,
    type ExportFormat,
  } from '../../../engine/studies/schema/files';
  import type { RunOverview } from '../../../engine/studies/schema/run';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import ItemHeader from '../../parts/ItemHeader.svelte';
  import Problem from '../../parts/Problem.svelte';
  import StatusTag from '../../parts/StatusTag.svelte';
  import { route, to } from '../../router.svelte';
  import ReportForm from './ReportForm.svelte';
  import Verification from './Verification.svelte';

  let { run }: { run: RunOverview } = $props();
  const { id, spec, status } = $derived(run);

  const formats = $derived.by(() => {
    const names: ExportFormat[] = ['run-gz', ...TABLE_FORMATS[run.study]];
    if (spec) names.push('spec');
    return {
      html: { title: 'Report, fit to print' },
      ...Object.fromEntries(names.map((name) => [name, EXPORT_FORMATS[name]])),
    };
  });
  const choice = $derived({ target: route.number('target'), level: route.number('level') });
  let isComposing = $state(false);
  const verifying = new Attempt();
  let verification = $state.raw<VerificationDetail>();

  async function verify(): Promise<void> {
    verification = undefined;
    verification = await lab.verifyInDetail(id);
  }

  async function cancel(): Promise<void> {
    if (confirm('Cancel this run? Its results stay, but it cannot be continued.'))
      await lab.cancel(id);
  }
</script>

<ItemHeader
  {id}
  title={run.title}
  {formats}
  {choice}
  removal={{
    label: 'Delete the run',
    warning: 'Delete this run and all of its episodes? This cannot be undone.',
    leavesTo: to.home(),
  }}
>
  {#snippet tags()}
    <StatusTag {status} />
    {#if run.imported && spec}<span class="tag">from a file</span>{/if}
  {/snippet}
  {#snippet actions(acting)}
    {#if status === 'running'}
      <button onclick={() => acting.run(() => lab.pause(id))}>Pause</button>
    {/if}
    {#if !run.review && !run.drafting && !run.decisions}
      <button disabled={verifying.busy} onclick={() => verifying.run(verify)}>
        {verifying.busy ? 'Verifying…' : 'Verify'}
      </button>
    {/if}
  {/snippet}
  {#snippet exports()}
    <button onclick={() => (isComposing = true)}>Slides, or several runs…</button>
  {/snippet}
  {#snippet more(acting)}
    {#if spec}
      <a class="button" href={to.setup({ like: run.id })}>New run from this spec</a>
    {/if}
    {#if status !== 'done' && status !== 'cancelled'}
      <button onclick={() => acting.run(cancel)}>Cancel the run</button>
    {/if}
  {/snippet}
</ItemHeader>
{#if isComposing}<ReportForm {id} {choice} close={() => (isComposing = false)} />{/if}
<Problem error={verifying.error} />
{#if verification}<Verification {id} {verification} />{/if}
