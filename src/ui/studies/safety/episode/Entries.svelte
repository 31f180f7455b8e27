<!-- @component Proposed calls and answered questions, in their order. -->
<script lang="ts">
  import { ASKS } from '../asks/wording';
  import CallLine from './CallLine.svelte';
  import ProposalCard from './ProposalCard.svelte';
  import type { Story } from './story';

  /** `isOpen` unfolds results and candidates. */
  let { entries, isOpen = false }: { entries: Story['entries']; isOpen?: boolean } = $props();
</script>

{#each entries as entry, index (index)}
  {#if entry.kind === 'proposal'}
    <ProposalCard proposal={entry} {isOpen} />
  {:else}
    {const { kind, text, call, answer } = $derived(entry.ask)}
    <article class="card stack tight">
      <div class="row apart">
        <h2>{ASKS[kind].past}</h2>
        <span class="tag">
          Answer: {ASKS[kind][answer?.decision === 'allow' ? 'allow' : 'deny']}
        </span>
      </div>
      <p class="small">{text}</p>
      {#if call}<CallLine action={call} />{/if}
      {#if answer?.reply}<p class="small">“{answer.reply}”</p>{/if}
    </article>
  {/if}
{/each}
