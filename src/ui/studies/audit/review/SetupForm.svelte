<script lang="ts">
  import type { ReviewSpec } from '../../../../engine/studies/audit/schema/review';
  import Notice from '../../../parts/Notice.svelte';
  import { to } from '../../../router.svelte';

  let { initial }: { initial: ReviewSpec } = $props();
</script>

<Notice>
  A review is set up <a href={to.audit(initial.traces, { view: 'model', about: initial.about })}>
    beside its traces
  </a>.
</Notice>
