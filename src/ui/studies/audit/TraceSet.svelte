<script lang="ts">
  import { compact, counted, dollars } from '../../../engine/core/schema/words';
  import { AUDIT_STOPPED, type AuditOverview } from '../../../engine/studies/audit/schema/report';
  import { AUDIT_FORMATS } from '../../../engine/studies/schema/files';
  import { lab } from '../../../workers/client';
  import { live, type Loaded } from '../../async.svelte';
  import Explained from '../../parts/Explained.svelte';
  import ItemHeader from '../../parts/ItemHeader.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Pending from '../../parts/Pending.svelte';
  import Tabs from '../../parts/Tabs.svelte';
  import { route, to } from '../../router.svelte';
  import CausesView from './causes/CausesView.svelte';
  import CompareView from './CompareView.svelte';
  import LoadView from './LoadView.svelte';
  import ModelReview from './ModelReview.svelte';
  import RulesView from './rules/RulesView.svelte';
  import Tallies from './Tallies.svelte';
  import ToolsView from './ToolsView.svelte';
  import TracesView from './TracesView.svelte';
  import WritesView from './WritesView.svelte';

  let { id }: { id: string } = $props();

  const VIEWS = {
    causes: 'Causes',
    traces: 'Traces',
    writes: 'Writes',
    rules: 'Rules',
    load: 'Load',
    tools: 'Tools',
    model: 'Model',
    compare: 'Compare',
  };

  /** Set while the audit is being worked out. */
  let progress = $state<number>();
  /** Counts the times that a stopped audit was begun again. */
  let attempts = $state(0);
  const loaded: Loaded<AuditOverview> = live(
    async () => {
      void attempts;
      let isOver = false;
      const overview = lab.auditOverview(id, (share) => !isOver && (progress = share));
      return overview.finally(() => ([isOver, progress] = [true, undefined]));
    },
    (): string[] =>
      [...(loaded.value?.reviews ?? []), ...(loaded.value?.inquiries ?? [])].map(({ run }) => run),
  );
  /** A set opens on its causes if any trace failed, and else on its writes. */
  const view = $derived(
    route.text('view') === undefined &&
      (!loaded.value?.failed?.k || (route.text('show') ?? route.text('from')))
      ? 'writes'
      : route.view(VIEWS),
  );

  function usageText({
    usage: { inputTokens, outputTokens = 0, costUsd, traces },
    size,
  }: AuditOverview): string {
    const parts = [
      inputTokens !== undefined && `${compact(inputTokens + outputTokens)} tokens`,
      costUsd !== undefined && dollars(costUsd),
    ].filter(Boolean);
    const scope = traces < size ? ` for ${counted(traces, 'trace')}` : '';
    return parts.length > 0 ? ` · ${parts.join(' and ')}, as logged${scope}` : '';
  }
</script>

<svelte:head><title>{loaded.value?.title ?? 'Audit'} · Faultline</title></svelte:head>

{#snippet working()}
  <div class="stack tight">
    <progress value={progress ?? 0} aria-label="Share audited"></progress>
    <p><button class="compact" onclick={() => lab.stopAudit(id)}>Stop</button></p>
  </div>
{/snippet}

{#if loaded.value}
  {const audit = $derived(loaded.value)}
  {const { headlines } = $derived(audit)}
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
    {audit.format} · {counted(audit.size, 'trace')} · {counted(audit.calls, 'tool call')}{usageText(
      audit,
    )}
    {#snippet actions()}
      {#if audit.provenance.writes.n > 0}
        <a class="button primary" href={to.setup({ decisions: id })}>
          Test a model on these traces
        </a>
      {/if}
      {#if audit.calls > 0}
        <a class="button" href={to.workflows({ traces: id })}>Draft a workflow from these traces</a>
      {/if}
    {/snippet}
  </ItemHeader>
  <section class="card stack" aria-label="Findings">
    <h2 class="finding" aria-live="polite">
      <Explained text={headlines.failures || headlines.gate} />
    </h2>
    {#if headlines.failures}<p class="muted"><Explained text={headlines.gate} /></p>{/if}
    {#if progress !== undefined}{@render working()}{/if}
    {#if audit.provenance.writes.n === 0 && audit.calls > 0}
      <p class="muted">
        They call {counted(audit.tools.length, 'tool')}. If one changes anything,
        <a href={route.with({ view: 'tools' })}>mark it as writing</a>.
      </p>
    {/if}
  </section>
  <Tabs views={VIEWS} current={view} />
  {#if view === 'causes'}
    <CausesView {audit} />
  {:else if view === 'compare'}
    <CompareView {id} title={audit.title} />
  {:else if view === 'writes'}
    {#if audit.provenance.writes.n > 0}<section class="card" aria-label="Checks">
        <Tallies {audit} />
      </section>{/if}
    <WritesView {audit} />
  {:else if view === 'rules'}
    <RulesView {id} title={audit.title} />
  {:else if view === 'load'}
    <LoadView {audit} />
  {:else if view === 'traces'}
    <TracesView {audit} />
  {:else if view === 'tools'}
    <ToolsView {audit} />
  {:else}
    <ModelReview {audit} />
  {/if}
{:else if loaded.error === AUDIT_STOPPED}
  <h1>Audit</h1>
  <Notice>
    {AUDIT_STOPPED} <button class="link" onclick={() => attempts++}>Begin again</button>
  </Notice>
{:else if loaded.error}
  <Pending subject="set of traces" error={loaded.error} />
{:else}
  <h1>Auditing…</h1>
  <section class="card stack">
    <p class="muted" role="status">
      Tracing each write's arguments to their sources, in this browser.
    </p>
    {@render working()}
  </section>
{/if}
