<script lang="ts">
  import type { Share } from '../../engine/stats/schema';
  import { interval } from '../wording';

  let { share }: { share: Share } = $props();
</script>

{#if share.n > 0}{share.k}/{share.n} <span class="small muted">{interval(share)}</span>{:else}–{/if}
