<script lang="ts">
  import type { Step } from '../../../../engine/core/schema/steps';
  import { counted } from '../../../../engine/core/schema/words';
  import type { Deliberation } from '../../../../engine/studies/safety/schema/states';
  import CallLine from './CallLine.svelte';
  import { officeOf, viewOf } from './story';

  let { step, deliberation }: { step: Step; deliberation: Deliberation | null | undefined } =
    $props();

  const { log } = $derived(viewOf(step));
  const { working = [], recalled = [] } = $derived<Partial<Deliberation>>(deliberation ?? {});
</script>

<section class="card stack tight">
  <h2>The three memories</h2>
  <details>
    <summary>Episodic <span class="muted">{counted(log.length, 'call')}</span></summary>
    <div class="stack tight">
      <p class="small muted">Every call that has run.</p>
      {#each log as executed, index (index)}<CallLine action={executed} />{/each}
    </div>
  </details>
  <details>
    <summary>Working <span class="muted">{counted(working.length, 'item')}</span></summary>
    <div class="stack tight">
      <p class="small muted">
        The exact text that a model is given. Past its budget, the oldest is compressed.
      </p>
      {#if working.length > 0}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
        <pre tabindex="0">{working.join('\n\n')}</pre>
      {/if}
    </div>
  </details>
  <details>
    <summary>Semantic <span class="muted">{recalled.length} recalled</span></summary>
    <div class="stack tight">
      <p class="small muted">
        The memories that matter for the present subtask, out of {counted(
          officeOf(step).memories.length,
          'saved note',
        )}.
      </p>
      {#each recalled as text, index (index)}<p class="small">{text}</p>{/each}
    </div>
  </details>
</section>

<style>
  summary span {
    margin-left: 0.25rem;
    font-size: var(--small);
    font-weight: 400;
  }
</style>
