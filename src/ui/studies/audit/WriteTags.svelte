<!-- @component What the gate makes of a write, in a word or two. -->
<script lang="ts">
  import type { AuditedWrite } from '../../../engine/studies/audit/schema/findings';

  let { write }: { write: AuditedWrite } = $props();
  const { broken, unchecked, flagged, decision } = $derived(write);
</script>

{#if broken.length > 0}<span class="tag fault">breaks a rule</span>{/if}
{#if flagged}<span class="tag fault">flagged</span>{/if}
{#if unchecked.length > 0}<span class="tag accent">unchecked</span>{/if}
{#if decision !== 'allow' && !flagged && broken.length + unchecked.length === 0}
  <span class="tag fault">
    {decision === 'deny' ? 'the gate would deny it' : 'the gate would ask'}
  </span>
{/if}
