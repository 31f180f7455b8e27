<script lang="ts">
  import { isActive } from '../../engine/run/schema/status';
  import type { Run } from '../../engine/studies/schema/run';
  import { STATUSES } from '../wording';

  let { status }: Pick<Run, 'status'> = $props();
</script>

<span class={['tag', { accent: isActive({ status }), fault: status === 'paused' }]}>
  {STATUSES[status]}
</span>
