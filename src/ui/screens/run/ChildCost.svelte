<!-- @component What a branch or a confirmation will cost, before it starts. -->
<script lang="ts">
  import type { Spec } from '../../../engine/studies/schema/spec';
  import { live } from '../../async.svelte';
  import CostPreview from '../setup/CostPreview.svelte';

  interface Props {
    parent: string;
    /** Makes the run without storing it. While it fails there is no cost to show, and starting says why. */
    draft(): Promise<{ spec: Spec }>;
  }
  let { parent, draft }: Props = $props();

  const drafted = live(
    () => draft(),
    () => parent,
  );
</script>

{#if drafted.value}<CostPreview spec={drafted.value.spec} {parent} />{/if}
