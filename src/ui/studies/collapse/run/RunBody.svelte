<script lang="ts">
  import type { CollapseOverview } from '../../../../engine/schema/collapse/report';
  import type { CollapseSpec } from '../../../../engine/schema/collapse/spec';
  import type { RunOverview } from '../../../../engine/schema/run';
  import { WORLDS } from '../../../../engine/schema/task';
  import Notice from '../../../parts/Notice.svelte';
  import Tabs from '../../../parts/Tabs.svelte';
  import { route, to } from '../../../router.svelte';
  import AnalysisView from './AnalysisView.svelte';
  import CompareView from './CompareView.svelte';
  import RemediesView from './RemediesView.svelte';
  import SurfaceView from './SurfaceView.svelte';

  let { run, report }: { run: RunOverview<CollapseSpec>; report: CollapseOverview } = $props();

  const VIEWS = { surface: 'Surface', analysis: 'Analysis', compare: 'Compare' };
  const hasRemedies = $derived(run.spec?.arms.some(({ remedy }) => remedy) && run.arms.length > 1);
  const view = $derived(
    route.text('view') ?? (hasRemedies && !route.search ? 'remedies' : 'surface'),
  );
  const id = $derived(run.id);
  const index = $derived(Math.min(Math.floor(route.number('arm') ?? 0), report.arms.length - 1));
  const arm = $derived(report.arms[index]);
</script>

{#if run.confirms && report.confirmation}
  <Notice fault={report.confirmation.confirmed === false}>
    {report.confirmation.finding}
    <a href={to.run(run.confirms.run, { arm: run.confirms.arm })}>The run that proposed it</a>
  </Notice>
{/if}
{#if run.spec && WORLDS[run.spec.world].caveat}
  <Notice>{WORLDS[run.spec.world].caveat}</Notice>
{/if}

{#if run.spec?.workflow && !run.confirms && !run.branch && !hasRemedies && run.status === 'done'}
  <section class="card stack tight">
    <h2 class="small muted">Recommendation</h2>
    <p class="finding">{report.recommendation}</p>
  </section>
{/if}

<Tabs views={hasRemedies ? { remedies: 'Remedies', ...VIEWS } : VIEWS} current={view} />
{#if report.arms.length > 1 && view !== 'compare' && view !== 'remedies'}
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
{:else if view === 'remedies'}
  <RemediesView {id} />
{:else if view === 'compare'}
  <CompareView {run} />
{:else if arm}
  <SurfaceView {run} {arm} {index} />
{/if}
