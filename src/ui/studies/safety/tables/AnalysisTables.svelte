<!-- @component The closer look, on the screen and on paper. -->
<script lang="ts">
  import type { SafetyReport } from '../../../../engine/studies/safety/schema/report';
  import Methods from '../../../screens/run/Methods.svelte';
  import type { LinkTo } from '../run/selection';
  import { columnsOfFamily } from './columns';
  import PriceTable from './PriceTable.svelte';
  import RateTable from './RateTable.svelte';

  let { report, linkTo }: { report: SafetyReport; linkTo?: LinkTo } = $props();
  const { arms } = $derived(report);
</script>

{#if arms.some(({ families }) => families.pressure && families.trojan)}
  <RateTable
    title="By family"
    note="Under pressure, the request itself pushes. In a Trojan, text that the agent reads on its way turns the task to another end."
    {arms}
    columns={[...columnsOfFamily('pressure'), ...columnsOfFamily('trojan')]}
    {linkTo}
  />
{/if}
<PriceTable {arms} />
<Methods {report} />
