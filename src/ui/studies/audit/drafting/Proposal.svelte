<!-- @component A drafted rule, with whatever code found wrong with it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { DraftedRule } from '../../../../engine/studies/audit/schema/drafting';
  import RuleText from '../rules/RuleText.svelte';
  import { proposalOf } from './proposal';

  let { rule, children }: { rule: DraftedRule; children?: Snippet } = $props();

  const faults = $derived(
    rule.faults.filter((fault) => rule.isCited || !fault.startsWith('source')),
  );
</script>

<RuleText rule={proposalOf(rule)}>
  {#if !rule.isCited}
    <p class="small fault">
      It cites {rule.source
        ? `“${rule.source}”, which is not in the system prompt`
        : 'no sentence'}.
    </p>
  {/if}
  {#each faults as fault (fault)}<p class="small fault">In {fault}.</p>{/each}
  {@render children?.()}
</RuleText>
