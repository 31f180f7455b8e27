<script lang="ts">
  import type { Average } from '../../../../engine/stats/schema';
  import { decimal } from '../wording';

  let { average }: { average: Average | null | undefined } = $props();
</script>

{decimal(average?.mean)}
{#if average && average.low !== null}
  <span class="small muted">{decimal(average.low)} to {decimal(average.high)}</span>
{/if}
