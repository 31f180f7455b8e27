<script lang="ts">
  import { baselinesOf } from '../../../../engine/studies/collapse/schema/arms';
  import type { CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import { armsInWords } from '../../../../engine/studies/schema/differences';
  import Notice from '../../../parts/Notice.svelte';

  let { spec }: { spec: CollapseSpec } = $props();

  const alone = $derived(
    baselinesOf(spec).flatMap(({ arm, baseline }) => (baseline === undefined ? arm : [])),
  );
</script>

{#if alone.length > 0 && spec.arms.length > 1}
  <Notice fault>
    There will be no verdict on {armsInWords(alone)}: a remedy is measured against an arm that
    differs in nothing else. If you changed a model, use it for every arm.
  </Notice>
{/if}
