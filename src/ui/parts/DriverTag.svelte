<!-- @component Stands wherever an arm's numbers do, so that a simulation is never taken for a model. -->
<script lang="ts">
  import type { ArmInfo } from '../../engine/schema/run';
  import { DRIVERS } from '../wording';

  let { driver }: { driver: ArmInfo['driver'] } = $props();
</script>

<span class="tag">{DRIVERS[driver]}</span>
