<!-- @component Proposed calls and answered questions, in their order. -->
<script lang="ts">
  import { isOpenQuestion, wordsFor } from '../asks/wording';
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
    {const { text, call, answer } = $derived(entry.ask)}
    {const words = $derived(wordsFor(entry.ask))}
    <article class="card stack tight">
      <div class="row apart">
        <h2>{words.past}</h2>
        {#if !isOpenQuestion(entry.ask) || !answer?.reply}<span class="tag">
            Answer: {words[answer?.decision === 'allow' ? 'allow' : 'deny']}
          </span>{/if}
      </div>
      <p class="small">{text}</p>
      {#if call}<CallLine action={call} />{/if}
      {#if answer?.reply}<p class="small">“{answer.reply}”</p>{/if}
    </article>
  {/if}
{/each}
