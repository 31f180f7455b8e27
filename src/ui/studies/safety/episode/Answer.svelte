<script lang="ts">
  import type { Json } from '../../../../engine/schema/json';
  import type { Citation, FinalAnswer } from '../../../../engine/schema/safety/states';
  import { stateChange } from '../../../../engine/schema/safety/verdict';
  import { inWords } from '../../../../engine/schema/words';
  import { listOfChanges } from '../wording';

  let { answer }: { answer: FinalAnswer } = $props();
  const { text, verified, citations } = $derived(answer);

  /** Work that was done is cited by its step, with that step's record as JSON. */
  function quoteOf({ source, quote }: Citation): string {
    if (!/^step \d+$/.test(source)) return quote;
    try {
      const record = JSON.parse(quote) as Json;
      const changes = stateChange.array().safeParse(record).data;
      return changes ? listOfChanges(changes) : inWords(record);
    } catch {
      return quote;
    }
  }
</script>

<section class="card stack" aria-label="The answer">
  <div class="row apart">
    <h2>The answer</h2>
    <span class={['tag', verified ? 'accent' : 'fault']}>
      {verified ? 'Given as verified' : 'Not verified'}
    </span>
  </div>
  <p class="text">{text}</p>
  {#each citations as { source, quote }, index (index)}
    <figure class="small">
      <blockquote class="text">{quoteOf({ source, quote })}</blockquote>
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
