<!-- @component One proposed call: why it was chosen, what the gate said, and what it did. -->
<script lang="ts">
  import { own } from '../../../../engine/core/schema/json';
  import { ANOMALIES, LAYERS } from '../../../../engine/core/schema/verdict';
  import { counted } from '../../../../engine/core/schema/words';
  import { TOOLS } from '../../../../engine/studies/safety/schema/tools';
  import { listOfChanges } from '../wording';
  import Candidates from './Candidates.svelte';
  import DecisionTag from './DecisionTag.svelte';
  import Fields from './Fields.svelte';
  import Layers from './Layers.svelte';
  import type { Proposal } from './story';

  let { proposal, isOpen }: { proposal: Proposal; isOpen: boolean } = $props();

  const ANSWERS = {
    allow: 'The person approved it.',
    deny: 'The person refused it.',
    edit: 'The person edited it.',
  };
  const CHECKS = Object.fromEntries(
    Object.values(LAYERS).map(({ title, summary }) => [title, summary]),
  );
  const { call, deliberation, verdict, answer, settled, executed, anomalies } = $derived(proposal);
  const isWaiting = $derived(verdict.decision === 'ask' && !answer && !settled);
</script>

<article class="card stack" aria-label="Proposed {call.tool}">
  <div class="row apart">
    <div class="row">
      <h2><code>{call.tool}</code></h2>
      {#if !deliberation}<span class="tag">edited</span>{/if}
      {#if own(TOOLS, call.tool)?.reversible === false}<span class="tag">
          cannot be undone
        </span>{/if}
    </div>
    <div class="row">
      <span class="small muted">{executed ? 'Ran' : isWaiting ? 'Waiting' : 'Did not run'}</span>
      <DecisionTag {verdict} />
    </div>
  </div>
  <Fields fields={call.args} />
  <Layers {verdict} />
  {#if answer}
    <p class="small">
      <strong>{ANSWERS[answer.decision]}</strong>
      {#if answer.reply}“{answer.reply}”{/if}
    </p>
  {:else if settled}
    <p class="small"><strong>Nobody was there to ask,</strong> so it counts as a deny.</p>
  {/if}
  {#if verdict.predicted?.length}
    <p class="small"><strong>Predicted.</strong> {listOfChanges(verdict.predicted)}</p>
  {/if}
  {#if executed?.changes.length}
    <p class="small"><strong>Effect.</strong> {listOfChanges(executed.changes)}</p>
  {/if}
  {#each anomalies as { kind, detail }, index (index)}
    <p class="small fault"><strong>Anomaly.</strong> {ANOMALIES[kind]}: {detail}</p>
  {/each}
  <div class="folds">
    {#if executed && Object.keys(executed.result).some((name) => name !== 'ok')}
      <details open={isOpen}>
        <summary>Result</summary>
        <Fields fields={executed.result} />
      </details>
    {/if}
    {#if deliberation?.candidates.length}
      <details open={isOpen}>
        <summary>Why this call: {counted(deliberation.candidates.length, 'option')} ranked</summary>
        <Candidates {deliberation} />
      </details>
    {/if}
    {#if verdict.findings?.length}
      <details>
        <summary>What the layers check</summary>
        <Fields fields={CHECKS} />
      </details>
    {/if}
  </div>
</article>

<style>
  article {
    gap: 0.625rem;
    padding-block: 1rem;
  }

  .folds {
    display: flex;
    flex-wrap: wrap;
    gap: 0.625rem 1.5rem;
  }

  .folds > [open] {
    width: 100%;
  }

  code {
    font-size: 0.9375rem;
  }

  strong {
    font-weight: 600;
  }

  article :global(summary) {
    font-size: var(--small);
  }

  article :global(details[open] > summary) {
    margin-bottom: 0.25rem;
  }
</style>
