<script lang="ts">
  import type { Entry } from '../../../../engine/core/schema/entry';
  import { messageOf } from '../../../../engine/core/schema/errors';
  import type { Recollection } from '../../../../engine/core/schema/lesson';
  import type { MemorySummary } from '../../../../engine/studies/memory/schema/episode';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { lab } from '../../../../workers/client';
  import Problem from '../../../parts/Problem.svelte';
  import { whole } from '../../../wording';
  import EstimateTable from './EstimateTable.svelte';

  interface Props {
    run: RunOverview;
    summary: MemorySummary;
    recollection: Recollection;
  }
  let { run, summary, recollection }: Props = $props();

  const PAGE = 50;
  const { estimates, text, leftOut } = $derived(recollection);
  let omitted = $state.raw<Promise<Entry[]>>();
  let listed = $state(PAGE);

  async function findOmitted(): Promise<Entry[]> {
    const { id: upTo, arm, sequence, testedIn: world } = summary;
    const shown = new Set(recollection.shown);
    const { entries } = await lab.playbookOf(run.id, { arm, sequence, world, upTo });
    return entries.filter(({ id, retired }) => !retired && !shown.has(id));
  }
</script>

<section class="card stack">
  <h2>What the memory gave</h2>
  <EstimateTable world={summary.task.world} columns={{ Prior: estimates }} />
  {#if text}
    <details open={Object.keys(estimates).length === 0}>
      <summary>The exact text in its prompts, about {whole(summary.recalledTokens)} tokens</summary>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
      <pre tabindex="0">{text}</pre>
    </details>
  {:else if Object.keys(estimates).length === 0 && leftOut === 0}
    <p class="small muted">Nothing.</p>
  {/if}
  {#if leftOut > 0}
    <details ontoggle={() => (omitted ??= findOmitted())}>
      <summary>Entries that the cap left out: {whole(leftOut)}</summary>
      {#await omitted}
        <p class="small muted" role="status">Finding them…</p>
      {:then found}
        {const entries = $derived(found ?? [])}
        <div class="stack tight small">
          {#each entries.slice(0, listed) as entry (entry.id)}
            <p><code class="muted">{entry.id}</code> {entry.text}</p>
          {:else}
            <p class="muted">This run does not hold them.</p>
          {/each}
          {#if entries.length > listed}
            <div><button class="link" onclick={() => (listed += PAGE)}>Show more</button></div>
          {/if}
        </div>
      {:catch error}
        <Problem error={messageOf(error)} />
      {/await}
    </details>
  {/if}
</section>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
