<!-- @component An arm's surface, drawn in the way that suits its cells, with the words to read it by. -->
<script lang="ts">
  import { PUBLISHED_SOURCE } from '../../../../engine/studies/collapse/schema/published';
  import Figure from '../../../charts/Figure.svelte';
  import PhaseDiagram from './PhaseDiagram.svelte';
  import SearchDiagram from './SearchDiagram.svelte';
  import { isScattered, tableOfCells, type SurfaceProps } from './surface';

  let { isAdaptive = false, ...surface }: SurfaceProps & { isAdaptive?: boolean } = $props();
  const asScatter = $derived(isAdaptive || isScattered(surface.cells));
  const sentences = $derived([
    asScatter
      ? 'Circles are successes and diamonds failures, larger where there are more.'
      : 'Each cell shows its successes and their 95% interval.',
    asScatter &&
      surface.cells.some(({ notScored }) => notScored > 0) &&
      'A cross marks episodes that were not scored.',
    surface.boundary.some(({ sc }) => sc !== null) &&
      'The line is the boundary, and the shaded bars are its 95% band.',
    surface.overlay &&
      !asScatter &&
      `“Published” is ${surface.overlay.title}: ${PUBLISHED_SOURCE}. Its harness differs from this one.`,
    surface.linkTo && `Choose a ${asScatter ? 'mark' : 'cell'} to see its episodes.`,
  ]);
</script>

<Figure caption={sentences.filter(Boolean).join(' ')} table={tableOfCells(surface.cells)}>
  {#if asScatter}<SearchDiagram {...surface} />{:else}<PhaseDiagram {...surface} />{/if}
</Figure>
