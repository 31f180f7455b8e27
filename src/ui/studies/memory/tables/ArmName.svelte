<script lang="ts">
  import DriverTag from '../../../parts/DriverTag.svelte';
  import type { ShownArm } from '../arms';

  let { arm }: { arm: ShownArm } = $props();
</script>

<th scope="row">{arm.label} <DriverTag driver={arm.driver} /></th>

<style>
  th {
    min-width: 7rem;
  }
</style>
