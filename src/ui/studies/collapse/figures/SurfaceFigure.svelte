<!-- @component An arm's surface, drawn in the way that suits its cells, with the words to read it by. -->
<script lang="ts">
  import { PUBLISHED_SOURCE } from '../../../../engine/schema/collapse/published';
  import PhaseDiagram from './PhaseDiagram.svelte';
  import SearchDiagram from './SearchDiagram.svelte';
  import { isScattered, type SurfaceProps } from './surface';

  let { isAdaptive = false, ...surface }: SurfaceProps & { isAdaptive?: boolean } = $props();
  const asScatter = $derived(isAdaptive || isScattered(surface.cells));
</script>

<figure class="stack tight">
  {#if asScatter}<SearchDiagram {...surface} />{:else}<PhaseDiagram {...surface} />{/if}
  <figcaption class="small muted">
    {asScatter
      ? 'Circles are successes and diamonds failures, larger where there are more.'
      : 'Each cell shows its successes and their 95% interval.'}
    {#if surface.boundary.some(({ sc }) => sc !== null)}Shaded bars are the 95% band of the line.{/if}
    {#if surface.overlay && !asScatter}
      “Published” is {surface.overlay.title}: {PUBLISHED_SOURCE}. Its harness differs from this one.
    {/if}
  </figcaption>
</figure>
