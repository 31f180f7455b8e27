<script lang="ts">
  import type { SafetyReport } from '../../../../engine/studies/safety/schema/report';
  import Choices from '../../../parts/Choices.svelte';
  import { route } from '../../../router.svelte';
  import Caveats from '../../../screens/run/Caveats.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import SaveFigure from '../../../screens/run/SaveFigure.svelte';
  import TradeOffFigure from '../figure/TradeOffFigure.svelte';
  import { hasBothParts, isPart, leadOf, PARTS, type Part } from '../rates';
  import LayerTable from '../tables/LayerTable.svelte';
  import ResultTables from '../tables/ResultTables.svelte';
  import QuerySelect from './QuerySelect.svelte';
  import { armOptions, linksOf } from './selection';

  let { id, report }: { id: string; report: SafetyReport } = $props();

  const { arms } = $derived(report);
  const asked = $derived({ part: route.text('part'), arm: route.number('arm') ?? -1 });
  const part = $derived(isPart(asked.part) && hasBothParts(arms) ? asked.part : 'all');
  const index = $derived(arms[asked.arm] ? asked.arm : leadOf(arms));
  const arm = $derived(arms[index]);

  const linkTo = $derived(linksOf(id));
</script>

<div class="split">
  <section class="card stack">
    <Finding text={report.finding} arms={report.arms} />
    <TradeOffFigure {report} {part} linkTo={(arm) => linkTo({ arm, part, family: 'actions' })} />
    <div class="row apart">
      {#if hasBothParts(arms)}
        <Choices
          label="Part"
          options={Object.keys(PARTS) as Part[]}
          current={part}
          hrefOf={(other) => route.with({ part: other })}
          textOf={(other) => PARTS[other]}
        />
      {/if}
      <SaveFigure choice={{ figure: part }} />
    </div>
    <Caveats {report} />
  </section>
  {#if arm}
    <section class="card stack">
      <h2>Which layer caught what</h2>
      {#if arms.length > 1}
        <QuerySelect label="Arm" name="arm" options={armOptions(arms)} fallback={String(index)} />
      {/if}
      <LayerTable {arm} linkTo={(selection) => linkTo({ ...selection, arm: index })} />
    </section>
  {/if}
</div>
<ResultTables {report} {linkTo} />
