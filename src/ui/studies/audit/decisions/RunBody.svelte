<script lang="ts">
  import { groups } from 'd3';
  import { pageOf } from '../../../../engine/playbook/schema/library';
  import type { DecisionSummary } from '../../../../engine/studies/audit/decisions/schema/cases';
  import type { DecisionsReport } from '../../../../engine/studies/audit/decisions/schema/report';
  import type { DecisionsSpec } from '../../../../engine/studies/audit/decisions/schema/spec';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import Choices from '../../../parts/Choices.svelte';
  import Pager from '../../../parts/Pager.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, route } from '../../../router.svelte';
  import Methods from '../../../screens/run/Methods.svelte';
  import { whole } from '../../../wording';
  import CaseCard from './CaseCard.svelte';
  import Summary from './Summary.svelte';

  let { run, report }: { run: RunOverview<DecisionsSpec>; report: DecisionsReport } = $props();
  const id = $derived(run.id);

  const lists = $derived({
    disputed: report.disagreements,
    all: [...(run.decisions?.cases.keys() ?? [])],
  });
  const titles = $derived({
    disputed: report.arms.length > 1 ? 'Disagreements' : 'Not right',
    all: 'All cases',
  });
  const shown = $derived(route.text('show') === 'all' ? 'all' : 'disputed');
  const page = $derived(pageOf(lists[shown], Math.floor(route.number('row') ?? 0)));
  const episodes = live(
    async () =>
      (await lab.episodePage(id, { case: [...page.rows] }, 0, run.planned))
        .rows as DecisionSummary[],
    () => id,
  );
</script>

<Summary {report} />
<h2>Cases</h2>
<Choices
  label="Which cases"
  options={['disputed', 'all'] as const}
  current={shown}
  hrefOf={(show) => route.with({ show, row: undefined })}
  textOf={(name) => `${titles[name]} · ${whole(lists[name].length)}`}
/>
<Problem error={episodes.error} />
{#each groups(episodes.value ?? [], ({ task }) => task.case) as [number, own] (number)}
  <CaseCard {run} episodes={own} />
{/each}
<Pager {page} turn={(row) => go(route.with({ row }))} />
<Methods {report} />
