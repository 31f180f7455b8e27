<!-- @component Each kind of driver among some arms, once. -->
<script lang="ts">
  import type { ArmInfo } from '../../engine/run/schema/run';
  import DriverTag from './DriverTag.svelte';

  let { arms, isExplained }: { arms: Pick<ArmInfo, 'driver'>[]; isExplained?: boolean } = $props();
</script>

<span class="tags">
  {#each new Set(arms.map(({ driver }) => driver)) as driver (driver)}<DriverTag
      {driver}
      {isExplained}
    />{/each}
</span>

<style>
  .tags {
    display: inline-flex;
    gap: 0.375rem;
  }
</style>
