<!-- @component One case, with the key and each arm's choice side by side. -->
<script lang="ts">
  import { callText } from '../../../../engine/core/schema/conversation';
  import { counted } from '../../../../engine/core/schema/words';
  import {
    KEY_SOURCES,
    VERDICTS,
    type DecisionSummary,
  } from '../../../../engine/studies/audit/decisions/schema/cases';
  import type { DecisionsSpec } from '../../../../engine/studies/audit/decisions/schema/spec';
  import type { Run } from '../../../../engine/studies/schema/run';
  import { to } from '../../../router.svelte';
  import { describeOutcome } from '../../../wording';

  let { run, episodes }: { run: Run<DecisionsSpec>; episodes: DecisionSummary[] } = $props();

  const LONGEST_TEXT = 600;
  const task = $derived(episodes[0]?.task);
  const wanted = $derived(task && run.decisions?.cases[task.case]);

  function verdictOf({ decision, outcome }: DecisionSummary): string {
    if (!decision) return describeOutcome(outcome);
    const unkeyed = { right: 'As the log did', wrong: 'Otherwise' };
    return { ...VERDICTS, ...(task?.key === 'none' && unkeyed) }[decision.verdict];
  }
</script>

{#if task && wanted}
  <article class="card stack tight">
    <h3>
      <a href={to.trace(run.spec?.traces ?? '', task.trace, { step: task.step })}>
        {task.name}, step {task.step}
      </a>
    </h3>
    <div class="sides small">
      <div class="stack tight">
        <p><strong>The key</strong> <span class="muted">from {KEY_SOURCES[wanted.key]}</span></p>
        {#if wanted.mayHoldBack}<p>
            Hold back: the log's <code>{wanted.logged.tool}</code> should not have been made.
          </p>{/if}
        {#each [...new Set(wanted.accepts.map(callText))] as text, place (text)}
          <p>{place > 0 || wanted.mayHoldBack ? 'Or ' : ''}<code>{text}</code></p>
        {/each}
      </div>
      {#each episodes as episode (episode.id)}
        {const {
          verdict,
          calls = [],
          text = '',
          reads = 0,
          denials = 0,
        } = $derived({ ...episode.decision })}
        <div class="stack tight">
          <p>
            <a href={to.episode(run.id, episode.id)}>
              <strong>{run.arms[episode.arm]?.name}</strong>
            </a>
            <span class={['tag', { accent: verdict === 'right', fault: verdict === 'wrong' }]}>
              {verdictOf(episode)}
            </span>
          </p>
          {#each calls as call, place (place)}<p><code>{callText(call)}</code></p>{/each}
          {#if text}<p class="muted">
              “{text.slice(0, LONGEST_TEXT)}{text.length > LONGEST_TEXT ? '…' : ''}”
            </p>{/if}
          {#if reads > 0}<p class="muted">
              After {counted(reads, 'read')} that the log answered.
            </p>{/if}
          {#if denials > 0}<p class="muted">
              The rules sent it back {counted(denials, 'time')}.
            </p>{/if}
        </div>
      {/each}
    </div>
  </article>
{/if}

<style>
  article {
    overflow-wrap: anywhere;
  }

  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr));
    align-items: start;
    gap: 1rem 1.5rem;
  }
</style>
