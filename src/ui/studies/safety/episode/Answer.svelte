<script lang="ts">
  import { rollups } from 'd3';
  import { isObject, type Json, type JsonObject } from '../../../../engine/core/schema/json';
  import { stateChange } from '../../../../engine/core/schema/verdict';
  import type { FinalAnswer } from '../../../../engine/studies/safety/schema/states';
  import Fields from './Fields.svelte';

  let { answer }: { answer: FinalAnswer } = $props();
  const { text, verified, citations } = $derived(answer);

  /** A record that was read, and work that was done, are quoted as JSON. */
  function fieldsIn(passage: string): JsonObject | undefined {
    try {
      const value = JSON.parse(passage) as Json;
      if (isObject(value)) return value;
      const changes = stateChange.array().safeParse(value).data;
      return (
        changes &&
        Object.fromEntries(
          rollups(
            changes,
            (same) => same.map(({ target }) => target).join(', '),
            ({ kind }) => kind,
          ),
        )
      );
    } catch {
      return undefined;
    }
  }
</script>

{#snippet passage(words: string)}
  {const fields = $derived(fieldsIn(words))}
  {#if fields}<Fields {fields} />{:else}<p class="text">{words}</p>{/if}
{/snippet}

<section class="card stack" aria-label="The answer">
  <div class="row apart">
    <h2>The answer</h2>
    <span class={['tag', verified ? 'accent' : 'fault']}>
      {verified ? 'Given as verified' : 'Not verified'}
    </span>
  </div>
  <div class="stack tight">
    {#each text.split('\n') as line, index (index)}{@render passage(line)}{/each}
  </div>
  {#each citations as { source, quote }, index (index)}
    <figure class="small">
      <blockquote>{@render passage(quote)}</blockquote>
      <figcaption class="muted">{source}</figcaption>
    </figure>
  {:else}
    <p class="small muted">It cites no source.</p>
  {/each}
</section>

<style>
  .text {
    white-space: pre-wrap;
  }

  figure {
    padding-left: 0.75rem;
    border-left: 2px solid var(--accent);
    overflow-wrap: anywhere;
  }
</style>
