<!-- @component Stands wherever an arm's numbers do, so that a simulation is never taken for a model. -->
<script lang="ts">
  import type { ArmInfo } from '../../engine/schema/run';

  let { driver }: { driver: ArmInfo['driver'] } = $props();
  const WORDS = { simulated: 'simulated', model: 'model', logged: 'imported log' };
</script>

<span class="tag">{WORDS[driver]}</span>
