<script lang="ts">
  import type { MemoryReport } from '../../../../engine/schema/memory/report';
  import DriverTags from '../../../parts/DriverTags.svelte';

  let { report }: { report: MemoryReport } = $props();
</script>

<div class="stack tight">
  <h2 class="finding">{report.finding}</h2>
  <p class="small muted"><DriverTags arms={report.arms} /> {report.caveats.join(' ')}</p>
</div>
