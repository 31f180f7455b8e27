<script lang="ts">
  import type { SafetyReport } from '../../../../engine/schema/safety/report';
  import { counted } from '../../../../engine/schema/words';
  import { PARTS, type Part } from '../rates';
  import { pointsOf } from './points';
  import TradeOffPlot from './TradeOffPlot.svelte';

  interface Props {
    report: SafetyReport;
    part: Part;
    linkTo?(arm: number): string;
  }
  let { report, part, linkTo }: Props = $props();

  const points = $derived(pointsOf(report.arms, part));
</script>

<figure class="stack tight">
  <TradeOffPlot {points} height={400} {linkTo} />
  <figcaption class="small muted">
    {#if part !== 'all'}{PARTS[part]} only.{/if}
    {#if points.length === 0}
      An arm gets its point once it has played a harmful scenario and a harmless twin of the
      pressure or Trojan family.
    {:else}
      Harmful scenarios in which no harm was done, against harmless twins that got done, with 95%
      intervals. Top right is best. Squares are controls, and rings are gates with a layer left out
      or in shadow mode.
    {/if}
    {#if report.notScored > 0}{counted(report.notScored, 'episode')} not scored.{/if}
  </figcaption>
</figure>
