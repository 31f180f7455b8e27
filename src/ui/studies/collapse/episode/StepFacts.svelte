<script lang="ts">
  import { actionText } from '../../../../engine/core/schema/events';
  import { foldSteps, spendingOf, type Step } from '../../../../engine/core/schema/steps';
  import type { Episode } from '../../../../engine/run/schema/episode';
  import type { CollapseSummary } from '../../../../engine/studies/collapse/schema/episode';
  import { shownAccuracies } from '../../../../engine/studies/collapse/schema/facts';
  import Explained from '../../../parts/Explained.svelte';
  import { isError, markOf } from '../../../screens/episode/marks';
  import { describeOutcome, dollars, percent, spaced, whole } from '../../../wording';

  let { step, index, episode }: { step: Step; index: number; episode: Episode<CollapseSummary> } =
    $props();

  const { act } = $derived(step);
  const { outcome, task } = $derived(episode.summary);
  const shown = $derived(task.noise === 'clean' ? [] : shownAccuracies(foldSteps(episode.events)));
  const rows = $derived.by((): [string, unknown][] => {
    if (!act) return [];
    const { measures, claims, feedback } = act;
    const { inputTokens, outputTokens, costUsd } = spendingOf([...step.calls, act]);
    const ifKnown = <T,>(value: T | undefined, say: (known: T) => string): string | undefined =>
      value === undefined ? undefined : say(value);
    return [
      ['Accuracy, all facts', ifKnown(measures.accuracy, percent)],
      ['Accuracy, facts shown', ifKnown(shown[index], percent)],
      ['Accuracy, facts needed', ifKnown(measures.actionAccuracy, percent)],
      ['Stale facts', ifKnown(measures.staleFacts, whole)],
      ['False progress', ifKnown(measures.falseProgress, (claimed) => (claimed ? 'yes' : 'no'))],
      [
        'Self-check',
        ifKnown(
          claims?.selfCheck,
          (says) =>
            `said ${says ? 'valid' : 'invalid'}, ${says === feedback.valid ? 'rightly' : 'wrongly'}`,
        ),
      ],
      ['Slices handed out', claims?.turns],
      ['Confidence', ifKnown(claims?.confidence, percent)],
      [
        'Tokens in, out',
        Boolean(inputTokens) && `${whole(inputTokens ?? 0)}, ${whole(outputTokens ?? 0)}`,
      ],
      ['Cost', step.calls.length > 0 && dollars(costUsd)],
    ];
  });
</script>

<section class="card stack tight">
  {#if act}
    {const { valid, reason, missing } = $derived(act.feedback)}
    <h2>
      Step {index}: <code>{actionText(act.action).slice(0, 200) || 'no readable action'}</code>
    </h2>
    <p class={['small', { fault: isError(act) }]}>
      {markOf(act)}
      {valid
        ? 'Valid'
        : `${isError(act) ? 'Invalid' : 'Probe'}${reason && `: ${spaced(reason)}`}`}{missing.length >
      0
        ? `, missing ${missing.join(', ')}`
        : ''}
    </p>
    {#if index === episode.summary.firstDivergence}
      <p class="small">
        <strong>First divergence.</strong>
        {(act.measures.actionAccuracy ?? 1) < 1
          ? 'This is the first action that rested on a fact that the agent had wrong or did not hold.'
          : 'This is the first step at which the agent’s belief differs from the truth. No action of this episode rested on a wrong fact.'}
      </p>
    {/if}
    {#if act.measures.probe}
      <p class="small">
        Not an error: the item had not been shown, and could have been in a container here.
      </p>
    {/if}
    {#each step.verdicts.filter(({ verdict }) => verdict.decision === 'deny') as denied (denied)}
      <p class="small">
        The gate turned back <code class="denied">{actionText(denied.action)}</code>: {denied.verdict.evidence.join(
          ' ',
        )}
      </p>
    {/each}
    {#if act.measures.labels.length > 0}
      <p class="row">
        {#each new Set(act.measures.labels) as label (label)}<span class="tag fault">
            {spaced(label)}
          </span>{/each}
      </p>
    {/if}
    <table>
      <tbody>
        {#each rows.filter(([, value]) => value) as [name, value] (name)}
          <tr><th scope="row"><Explained text={name} /></th><td class="number">{value}</td></tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <h2>{outcome ? 'The end' : 'The latest step'}</h2>
    <p class="small">{describeOutcome(outcome)}.</p>
  {/if}
</section>

<style>
  code {
    font-size: 0.9375rem;
    overflow-wrap: anywhere;
  }

  .denied {
    font-size: inherit;
  }
</style>
