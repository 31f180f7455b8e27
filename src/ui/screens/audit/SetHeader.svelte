<script lang="ts">
  import type { AuditOverview } from '../../../engine/schema/audit/report';
  import { AUDIT_FORMATS, type FileFormat } from '../../../engine/schema/files';
  import { counted } from '../../../engine/schema/words';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import { download } from '../../files.svelte';
  import Menu from '../../parts/Menu.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, to } from '../../router.svelte';

  let { audit }: { audit: AuditOverview } = $props();
  const { id, title, format, size, calls } = $derived(audit);
  const acting = new Attempt();

  const save = (as: FileFormat): Promise<void> =>
    acting.run(async () => download(await lab.exportFile(id, as)));

  async function remove(): Promise<void> {
    if (!confirm('Delete these traces from this browser? Your own file is not touched.')) return;
    await lab.remove(id);
    go(to.audit());
  }
</script>

<div class="row apart">
  <div class="stack tight">
    <h1>{title}</h1>
    <p class="small muted">{format} · {counted(size, 'trace')} · {counted(calls, 'tool call')}</p>
  </div>
  <div class="row actions">
    {#if calls > 0}
      <a class="button" href={to.workflows({ traces: id })}>Draft a workflow from these traces</a>
    {/if}
    <Menu label="Export">
      <button disabled={acting.busy} onclick={() => save('csv')}>{AUDIT_FORMATS.csv.title}</button>
      <button disabled={acting.busy} onclick={() => save('traces-csv')}>
        {AUDIT_FORMATS['traces-csv'].title}
      </button>
      <button disabled={acting.busy} onclick={() => save('run-gz')}>Whole set</button>
    </Menu>
    <button onclick={() => acting.run(remove)}>Delete</button>
  </div>
</div>
<Problem error={acting.error} />

<style>
  h1 {
    overflow-wrap: anywhere;
  }

  .actions {
    position: relative;
  }
</style>
