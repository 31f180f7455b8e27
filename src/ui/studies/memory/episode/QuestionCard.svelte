<script lang="ts">
  import type { ActEvent } from '../../../../engine/core/schema/events';
  import type { ScienceQuestion } from '../../../../engine/studies/memory/schema/science';
  import { percent } from '../../../wording';
  import { baselinesText, decimal } from '../wording';
  import { numberOr } from './scene';

  let { question, key, act }: { question: ScienceQuestion; key: number | null; act?: ActEvent } =
    $props();

  function valueText(value: number): string {
    if (question.form === 'choice') return `option ${value}`;
    return question.form === 'probability' ? percent(value) : decimal(value, 1);
  }

  const answer = $derived.by(() => {
    if (!act) return 'none yet';
    if (typeof act.action === 'string') return act.action || 'none';
    const { probability, choice, value, confidence, sd, text } = act.action.args;
    const given = numberOr(probability ?? choice ?? value);
    if (given === null) return typeof text === 'string' ? text : 'unreadable';
    if (typeof sd === 'number') return `${valueText(given)} ± ${decimal(sd, 1)}`;
    return (
      valueText(given) + (typeof confidence === 'number' ? `, ${percent(confidence)} sure` : '')
    );
  });
  const baselines = $derived(act?.measures.grade?.baselines);
</script>

<section class="card stack">
  <div class="row">
    <h2>Question</h2>
    <span class="tag">{question.type}</span>
  </div>
  <p class="words">{question.text}</p>
  {#if question.form === 'choice'}
    <ol class="small">
      {#each question.options as option, place (place)}<li>{option}</li>{/each}
    </ol>
  {/if}
  <dl>
    <div>
      <dt class="small muted">Answer</dt>
      <dd class="words">{answer}</dd>
    </div>
    <div>
      <dt class="small muted">Key</dt>
      <dd>{key === null ? 'not given' : valueText(key)}</dd>
    </div>
    <div>
      <dt class="small muted">Score</dt>
      <dd>
        {decimal(act?.measures.score)}
        {#if baselines}<span class="small muted">{baselinesText(baselines)}</span>{/if}
      </dd>
    </div>
  </dl>
</section>

<style>
  .words {
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  ol {
    padding-left: 1.25rem;
  }

  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 2.25rem;
  }
</style>
