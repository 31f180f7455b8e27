<!-- @component Why a run stopped or left episodes unscored, and what it takes to go on. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { FAULTS } from '../../../engine/core/schema/outcome';
  import { counted } from '../../../engine/core/schema/words';
  import { originsOf } from '../../../engine/models/schema/endpoints';
  import type { Caps } from '../../../engine/models/schema/ledger';
  import type { Overview } from '../../../engine/studies/schema/report';
  import type { RunOverview } from '../../../engine/studies/schema/run';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import CapFields from '../../forms/CapFields.svelte';
  import { followedCaps } from '../../forms/caps.svelte';
  import { exactCaps, requireCap } from '../../forms/drafts';
  import KeyField from '../../forms/KeyField.svelte';
  import { KeyDrafts } from '../../forms/keys.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { to } from '../../router.svelte';

  let { run, report }: { run: RunOverview; report: Overview } = $props();

  const keys = new KeyDrafts(untrack(() => !run.imported));
  const caps = followedCaps(() => run.spec ?? {});
  const going = new Attempt();

  /** A run that waits on an ask goes on when it is answered, which its study's screen takes care of. */
  const isPaused = $derived(
    run.status === 'paused' &&
      !(run.halt?.cause === 'ask' && run.asks?.some(({ answer }) => !answer)),
  );
  const origins = $derived(run.spec ? originsOf(run.spec) : []);
  const faults = $derived(FAULTS.reduce((sum, cause) => sum + (report.notScoredBy[cause] ?? 0), 0));
  const restartUnfinished = $derived(run.halt?.cause === 'journal-mismatch');

  function goOn(how: typeof lab.resume): Promise<void> {
    return going.run(async () => {
      const stored: Caps = run.spec ?? {};
      if (typeof (stored.budgetUsd ?? stored.budgetTokens) === 'number') requireCap(caps.value);
      // Only what was edited here is sent, in case this tab has not yet heard of a change.
      const edited = Object.entries(exactCaps(caps.value)).filter(
        ([name, cap]) => cap !== (stored[name as keyof Caps] ?? null),
      );
      await how(run.id, {
        ...(await keys.commit(origins)),
        ...Object.fromEntries(edited),
        restartUnfinished,
      });
    });
  }
</script>

{#snippet choices()}
  <section class="card stack" aria-label="Continue the run">
    {#if run.halt}<Notice fault={run.halt.cause !== 'user'}>{run.halt.message}</Notice>{/if}
    {#if faults > 0}
      <p class="small">
        Provider faults left {counted(faults, 'episode')} unscored. They count neither for nor against
        the agent. A retry goes on from the call that failed.
      </p>
    {/if}
    {#if faults > 0 && run.halt?.cause !== 'endpoint'}<Notice fault>
        Most often: {report.commonestFault}
      </Notice>{/if}
    {#if faults > 0 || run.halt?.cause === 'endpoint'}
      <p class="small">
        A run keeps its settings. To change the model or its address, <a
          href={to.setup({ like: run.id })}
        >
          start a new run from this spec
        </a>.
      </p>
    {/if}
    {#if origins.length > 0}
      <div class="fields">
        <CapFields bind:caps={caps.value} />
        {#each origins as origin (origin)}<KeyField {origin} {keys} />{/each}
      </div>
    {/if}
    <Problem error={going.error} />
    <div class="row">
      {#if isPaused}
        <button class="primary" disabled={going.busy} onclick={() => goOn(lab.resume)}>
          {restartUnfinished ? 'Restart unfinished episodes' : 'Resume'}
        </button>
      {/if}
      {#if faults > 0 && !restartUnfinished}
        <button
          class={{ primary: !isPaused }}
          disabled={going.busy}
          onclick={() => goOn(lab.retry)}
        >
          Retry {counted(faults, 'episode')}{isPaused ? ' and resume' : ''}
        </button>
      {/if}
    </div>
  </section>
{/snippet}

{#if run.status === 'pausing'}
  <Notice>Waiting for the calls in flight, so that their replies are saved.</Notice>
{:else if run.status === 'done' && faults === report.notScoredBy['context-window']}
  <!-- A retry helps only once the server's window has been enlarged. -->
  <details>
    <summary>The context window was full in {counted(faults, 'episode')}</summary>
    {@render choices()}
  </details>
{:else if run.spec && (isPaused || (run.status === 'done' && faults > 0))}
  {@render choices()}
{/if}
