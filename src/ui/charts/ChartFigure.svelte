<script lang="ts">
  import type { Chart } from './chart';
  import LineChart from './LineChart.svelte';

  let { chart, caption, height }: { chart: Chart; caption: string; height?: number } = $props();
</script>

<figure class="stack tight">
  <LineChart {chart} {height} />
  <figcaption class="small muted">{caption}</figcaption>
</figure>
