<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import LineChart from './LineChart.svelte';

  let { caption, ...chart }: ComponentProps<typeof LineChart> & { caption: string } = $props();
</script>

<figure class="stack tight">
  <LineChart {...chart} />
  <figcaption class="small muted">{caption}</figcaption>
</figure>
