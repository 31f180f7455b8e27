<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { tableOfChart } from './chart';
  import Figure from './Figure.svelte';
  import LineChart from './LineChart.svelte';

  let { caption, ...drawn }: ComponentProps<typeof LineChart> & { caption: string } = $props();
</script>

<Figure {caption} table={tableOfChart(drawn.chart)}><LineChart {...drawn} /></Figure>
