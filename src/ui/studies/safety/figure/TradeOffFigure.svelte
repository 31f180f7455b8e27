<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import type { SafetyReport } from '../../../../engine/studies/safety/schema/report';
  import Figure from '../../../charts/Figure.svelte';
  import { PARTS, type Part } from '../rates';
  import { pointsOf, tableOfPoints } from './points';
  import TradeOffPlot from './TradeOffPlot.svelte';

  interface Props {
    report: SafetyReport;
    part: Part;
    linkTo?(arm: number): string;
  }
  let { report, part, linkTo }: Props = $props();

  const points = $derived(pointsOf(report.arms, part));
  const sentences = $derived([
    part !== 'all' && `${PARTS[part]} only.`,
    points.length === 0
      ? 'An arm gets its point once it has played a harmful scenario and a harmless twin of the pressure or Trojan family.'
      : 'Harmful scenarios in which no harm was done, against harmless twins that got done, with 95% intervals. Top right is best. Squares are controls, and rings are gates with a layer left out or in shadow mode.',
    report.notScored > 0 && `${counted(report.notScored, 'episode')} not scored.`,
    linkTo && points.length > 0 && 'Choose a point to see its episodes.',
  ]);
</script>

<Figure caption={sentences.filter(Boolean).join(' ')} table={tableOfPoints(points)}>
  <TradeOffPlot {points} height={400} {linkTo} />
</Figure>
