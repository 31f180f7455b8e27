<script lang="ts">
  import type { DraftingSpec } from '../../../../engine/studies/audit/schema/drafting';
  import Notice from '../../../parts/Notice.svelte';
  import { to } from '../../../router.svelte';

  let { initial }: { initial: DraftingSpec } = $props();
</script>

<Notice>
  A draft of rules is set up
  <a href={to.audit(initial.traces, { view: 'rules' })}>beside its traces</a>.
</Notice>
