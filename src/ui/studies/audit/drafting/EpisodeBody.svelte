<script lang="ts">
  import type {
    DraftingSpec,
    DraftingSummary,
  } from '../../../../engine/studies/audit/schema/drafting';
  import Calls from '../../../screens/episode/Calls.svelte';
  import type { EpisodeProps } from '../../study';

  let { episode, steps }: EpisodeProps<DraftingSpec, DraftingSummary> = $props();
</script>

{#if steps[0]}
  <Calls step={steps[0]} events={episode.events} titles={{ draft: 'Draft', repair: 'Repair' }} />
{/if}
