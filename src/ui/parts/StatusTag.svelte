<script lang="ts">
  import { isActive, type Run } from '../../engine/schema/run';
  import { STATUSES } from '../wording';

  let { status }: Pick<Run, 'status'> = $props();
</script>

<span class={['tag', { accent: isActive({ status }), fault: status === 'paused' }]}>
  {STATUSES[status]}
</span>
