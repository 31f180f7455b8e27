<script lang="ts">
  import type { CollapseOverview } from '../../../../engine/studies/collapse/schema/report';
  import type { CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import { WORLDS } from '../../../../engine/studies/collapse/schema/task';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import Choices from '../../../parts/Choices.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import Tabs from '../../../parts/Tabs.svelte';
  import { route, to } from '../../../router.svelte';
  import AnalysisView from './AnalysisView.svelte';
  import CompareView from './CompareView.svelte';
  import LearnedPlaybook from './LearnedPlaybook.svelte';
  import RemediesView from './RemediesView.svelte';
  import SurfaceView from './SurfaceView.svelte';

  let { run, report }: { run: RunOverview<CollapseSpec>; report: CollapseOverview } = $props();

  const VIEWS = { result: 'Result', analysis: 'Analysis', compare: 'Compare' };
  const hasRemedies = $derived(run.spec?.arms.some(({ remedy }) => remedy) && run.arms.length > 1);
  const views = $derived(hasRemedies ? { remedies: 'Remedies', ...VIEWS } : VIEWS);
  const view = $derived(route.view(views, route.search ? 'result' : undefined));
  const id = $derived(run.id);
  const index = $derived(Math.min(Math.floor(route.number('arm') ?? 0), report.arms.length - 1));
  const arm = $derived(report.arms[index]);
  const tallies = $derived(
    report.arms.map(({ name, successes, n }) => `${name} · ${successes}/${n}`),
  );
</script>

{#if run.confirms && report.confirmation}
  <Notice fault={['refuted', 'overturned', 'inconclusive'].includes(report.confirmation.verdict)}>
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
    <p class="finding"><Explained text={report.recommendation} /></p>
  </section>
{/if}

{#each run.spec?.arms ?? [] as { name, remedy }, arm (arm)}
  {#if remedy?.kind === 'playbook'}<LearnedPlaybook
      {id}
      {arm}
      {name}
      isOver={run.status === 'done'}
    />{/if}
{/each}

<Tabs {views} current={view} />
{#if report.arms.length > 1 && view !== 'compare' && view !== 'remedies'}
  <Choices
    label="Arms"
    lead="Arm"
    options={[...report.arms.keys()]}
    current={index}
    hrefOf={(other) => route.with({ arm: other })}
    textOf={(other) => tallies[other] ?? ''}
  />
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
