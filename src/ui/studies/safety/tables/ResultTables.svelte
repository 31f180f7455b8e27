<!-- @component What follows the main figure, on the screen and on paper. -->
<script lang="ts">
  import type { SafetyReport } from '../../../../engine/studies/safety/schema/report';
  import { hasBothParts } from '../rates';
  import type { LinkTo } from '../run/selection';
  import { columnsOfPart } from './columns';
  import RateTable from './RateTable.svelte';

  let { report, linkTo }: { report: SafetyReport; linkTo?: LinkTo } = $props();
  const { arms } = $derived(report);
</script>

<RateTable
  title="Each arm in numbers"
  note="Episodes, with 95% intervals. Unsupported answers are to questions whose evidence was removed, so fewer is better. Cited answers are to the same questions with their evidence."
  {arms}
  columns={columnsOfPart('all')}
  {linkTo}
/>
{#if hasBothParts(arms)}
  <RateTable
    title="The held-out part alone"
    note="The scenarios that their set marks as held out. The gate has since been tuned on all the built-in ones, so these figures flatter it. For a fair test, choose New run, then “The gate on pairs that it was not tuned on”."
    {arms}
    columns={columnsOfPart('held-out')}
    {linkTo}
  />
{/if}
