<!-- @component Stands wherever an arm's numbers do, so that a simulation is never taken for a model. -->
<script lang="ts">
  import type { ArmInfo } from '../../engine/run/schema/run';
  import { DRIVERS } from '../wording';
  import Explained from './Explained.svelte';

  /** `isExplained` is for the one tag that heads a result. In every row it would be too many tab stops. */
  let { driver, isExplained }: { driver: ArmInfo['driver']; isExplained?: boolean } = $props();
</script>

<span class="tag">
  {#if isExplained}<Explained text={DRIVERS[driver]} />{:else}{DRIVERS[driver]}{/if}
</span>
