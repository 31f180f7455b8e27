<script lang="ts">
  import type { Average } from '../../../../engine/stats/schema';
  import { decimal } from '../wording';

  let { average, digits }: { average: Average | null | undefined; digits?: number } = $props();
</script>

{decimal(average?.mean, digits)}
{#if average && average.low !== null}
  <span class="small muted">{decimal(average.low, digits)} to {decimal(average.high, digits)}</span>
{/if}
