<script lang="ts">
  import type { SafetyReport } from '../../../../engine/schema/safety/report';
  import { route, to } from '../../../router.svelte';
  import Finding from '../../../screens/run/Finding.svelte';
  import SaveFigure from '../../../screens/run/SaveFigure.svelte';
  import TradeOffFigure from '../figure/TradeOffFigure.svelte';
  import { hasBothParts, isPart, leadOf, PARTS } from '../rates';
  import LayerTable from '../tables/LayerTable.svelte';
  import ResultTables from '../tables/ResultTables.svelte';
  import QuerySelect from './QuerySelect.svelte';
  import { armOptions, type LinkTo } from './selection';

  let { id, report }: { id: string; report: SafetyReport } = $props();

  const { arms } = $derived(report);
  const asked = $derived({ part: route.text('part'), arm: route.number('arm') ?? -1 });
  const part = $derived(isPart(asked.part) && hasBothParts(arms) ? asked.part : 'all');
  const index = $derived(arms[asked.arm] ? asked.arm : leadOf(arms));
  const arm = $derived(arms[index]);

  const linkTo: LinkTo = (selection) => to.run(id, { view: 'scenarios', ...selection });
</script>

<div class="split">
  <section class="card stack">
    <Finding {report} />
    <TradeOffFigure {report} {part} linkTo={(arm) => linkTo({ arm, part, family: 'actions' })} />
    <div class="row apart">
      {#if hasBothParts(arms)}
        <nav class="row" aria-label="Part">
          {#each Object.entries(PARTS) as [name, title] (name)}
            <a
              class="button compact"
              href={route.with({ part: name })}
              aria-current={name === part}
            >
              {title}
            </a>
          {/each}
        </nav>
      {/if}
      <SaveFigure {id} choice={{ figure: part }} />
    </div>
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
