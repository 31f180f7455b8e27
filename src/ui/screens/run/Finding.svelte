<script lang="ts">
  import type { ArmInfo } from '../../../engine/schema/run';
  import DriverTags from '../../parts/DriverTags.svelte';

  let { report }: { report: { finding: string; caveats: string[]; arms: ArmInfo[] } } = $props();
</script>

<div class="stack tight">
  <h2 class="finding">{report.finding}</h2>
  <p class="small muted"><DriverTags arms={report.arms} /> {report.caveats.join(' ')}</p>
</div>
