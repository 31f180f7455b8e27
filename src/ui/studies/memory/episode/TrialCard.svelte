<!-- @component The action of a step and what came of it, or at the last step how the episode ended. -->
<script lang="ts">
  import { actionText } from '../../../../engine/core/schema/events';
  import type { Json } from '../../../../engine/core/schema/json';
  import type { Step } from '../../../../engine/core/schema/steps';
  import type { MemorySummary } from '../../../../engine/studies/memory/schema/episode';
  import { capitalised, describeOutcome, spaced } from '../../../wording';
  import { BASELINES, decimal } from '../wording';
  import type { Scene } from './scene';

  interface Props {
    step: Step;
    index: number;
    scene: Scene;
    next: Scene | undefined;
    summary: MemorySummary;
  }
  let { step, index, scene, next, summary }: Props = $props();

  function textOf(value: Json): string {
    if (Array.isArray(value)) return value.map(textOf).join(', ') || 'none';
    if (typeof value === 'boolean') return value ? 'yes' : 'no';
    if (typeof value === 'number') return String(Number(value.toFixed(2)));
    return typeof value === 'string' ? value : JSON.stringify(value);
  }

  const { act } = $derived(step);
  const rows = $derived.by((): [string, string][] => {
    if (act && !scene.question) {
      const { action, ...result } = next?.trials[scene.trials.length]?.result ?? {};
      return Object.entries(result).map(([name, value]) => [spaced(name), textOf(value)]);
    }
    const { score, baselines, scoreByType } = summary;
    const scores = [
      ['Score', score],
      ...Object.entries(scoreByType).map(([type, mean]) => [`${type} questions`, mean]),
      ...Object.entries(baselines ?? {}).map(([name, mean]) => [
        `${BASELINES[name as keyof typeof BASELINES]} baseline`,
        mean,
      ]),
    ] as [string, number | null][];
    return scores.map(([name, value]) => [name, decimal(value)]);
  });
</script>

<section class="card stack tight">
  {#if act && !scene.question}
    <h2>
      Action {index + 1}:
      <code>{actionText(act.action).slice(0, 200) || 'no readable action'}</code>
    </h2>
    {#if !act.feedback.valid}<p class="small fault">
        ✕ Refused: {spaced(act.feedback.reason)}
      </p>{/if}
  {:else}
    <h2>The episode's score</h2>
    {#if summary.score === null}<p class="small">{describeOutcome(summary.outcome)}.</p>{/if}
  {/if}
  {#if act?.claims?.thought}<p class="small muted words">{act.claims.thought}</p>{/if}
  {#if act?.claims?.cited?.length}
    <p class="small words">Cites <code>{act.claims.cited.join(', ')}</code></p>
  {/if}
  <table>
    <tbody>
      {#each rows as [name, value] (name)}
        <tr><th scope="row">{capitalised(name)}</th><td class="words">{value}</td></tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  h2 code {
    font-size: 0.9375rem;
  }

  td {
    text-align: right;
  }

  code,
  .words {
    overflow-wrap: anywhere;
  }
</style>
