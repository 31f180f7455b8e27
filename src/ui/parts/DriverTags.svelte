<!-- @component Each kind of driver among some arms, once. -->
<script lang="ts">
  import type { ArmInfo } from '../../engine/schema/run';
  import DriverTag from './DriverTag.svelte';

  let { arms }: { arms: Pick<ArmInfo, 'driver'>[] } = $props();
</script>

{#each new Set(arms.map(({ driver }) => driver)) as driver (driver)}<DriverTag {driver} />{/each}
