<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import type { AuditOverview } from '../../../engine/studies/audit/schema/report';
  import { AUDIT_FORMATS } from '../../../engine/studies/schema/files';
  import { lab } from '../../../workers/client';
  import { live, type Loaded } from '../../async.svelte';
  import Explained from '../../parts/Explained.svelte';
  import ItemHeader from '../../parts/ItemHeader.svelte';
  import Pending from '../../parts/Pending.svelte';
  import Tabs from '../../parts/Tabs.svelte';
  import { route, to } from '../../router.svelte';
  import LoadView from './LoadView.svelte';
  import ModelReview from './ModelReview.svelte';
  import RulesView from './rules/RulesView.svelte';
  import Tallies from './Tallies.svelte';
  import ToolsView from './ToolsView.svelte';
  import TracesView from './TracesView.svelte';
  import WritesView from './WritesView.svelte';

  let { id }: { id: string } = $props();

  const VIEWS = {
    writes: 'Writes',
    rules: 'Rules',
    load: 'Load',
    traces: 'Traces',
    tools: 'Tools',
    model: 'Model',
  };
  const view = $derived(route.view(VIEWS));

  /** Set while the audit is being worked out. */
  let progress = $state<number>();
  const loaded: Loaded<AuditOverview> = live(
    async () => {
      let isOver = false;
      const overview = lab.auditOverview(id, (share) => !isOver && (progress = share));
      return overview.finally(() => ([isOver, progress] = [true, undefined]));
    },
    (): string[] => loaded.value?.reviews.map(({ run }) => run) ?? [],
  );
</script>

<svelte:head><title>{loaded.value?.title ?? 'Audit'} · Faultline</title></svelte:head>

{#if loaded.value}
  {const audit = $derived(loaded.value)}
  <ItemHeader
    {id}
    title={audit.title}
    formats={{ 'run-gz': { title: 'Whole set' }, ...AUDIT_FORMATS }}
    removal={{
      label: 'Delete the traces',
      warning: `Delete these traces${audit.reviews.length > 0 ? ' and their reviews' : ''} from this browser? Your own file is not touched.`,
      leavesTo: to.audit(),
    }}
  >
    {audit.format} · {counted(audit.size, 'trace')} · {counted(audit.calls, 'tool call')}
    {#snippet actions()}
      {#if audit.calls > 0}
        <a class="button" href={to.workflows({ traces: id })}>Draft a workflow from these traces</a>
      {/if}
    {/snippet}
  </ItemHeader>
  <section class="card stack" aria-label="Findings">
    <h2 class="finding" aria-live="polite"><Explained text={audit.finding} /></h2>
    {#if progress !== undefined}<progress value={progress} aria-label="Share audited"
      ></progress>{/if}
    {#if audit.provenance.writes.n > 0}
      <Tallies {audit} />
    {:else if audit.calls > 0}
      <p class="muted">
        They call {counted(audit.tools.length, 'tool')}. If one changes anything,
        <a href={route.with({ view: 'tools' })}>mark it as writing</a>.
      </p>
    {/if}
  </section>
  <Tabs views={VIEWS} current={view} />
  {#if view === 'writes'}
    <WritesView {audit} />
  {:else if view === 'rules'}
    <RulesView {id} title={audit.title} />
  {:else if view === 'load'}
    <LoadView {audit} />
  {:else if view === 'traces'}
    <TracesView {id} />
  {:else if view === 'tools'}
    <ToolsView {audit} />
  {:else}
    <ModelReview {audit} />
  {/if}
{:else if loaded.error}
  <Pending subject="set of traces" error={loaded.error} />
{:else}
  <h1>Auditing…</h1>
  <section class="card stack">
    <p class="muted" role="status">
      Tracing each write's arguments to their sources, in this browser.
    </p>
    <progress value={progress ?? 0} aria-label="Share audited"></progress>
  </section>
{/if}
