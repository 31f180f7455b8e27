<script lang="ts">
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import { downloadBackup } from '../../files.svelte';
  import DriverTags from '../../parts/DriverTags.svelte';
  import Problem from '../../parts/Problem.svelte';
  import StatusTag from '../../parts/StatusTag.svelte';
  import StorageReminder from '../../parts/StorageReminder.svelte';
  import { to } from '../../router.svelte';
  import { STUDIES } from '../../studies';
  import { when, whole } from '../../wording';

  const RECENT = 6;
  const runs = live(lab.runs);
  const VERDICTS: Partial<Record<string, string>> = {
    confirmed: 'confirmed',
    inconclusive: 'not confirmed',
    refuted: 'refuted',
    overturned: 'overturned',
    withdrawn: 'a load is withdrawn',
  };
  /** Judging takes more script than Home should load for nothing. */
  const hasTests = $derived(runs.value?.some((run) => run.confirms ?? run.confirmations));
  const verdicts = live(async () => (hasTests ? lab.verdictsByRun() : undefined));
  let shown = $state(RECENT);
</script>

<section class="card stack">
  <h2>Your runs</h2>
  <Problem error={runs.error} />
  {#if runs.value?.length}
    <div>
      {#each runs.value.slice(0, shown) as run (run.id)}
        {const verdict = $derived(VERDICTS[verdicts.value?.get(run.id) ?? ''])}
        <div class="row apart entry">
          <div class="row">
            <a href={to.run(run.id)}>{run.title}</a>
            <DriverTags arms={run.arms} />
            {#if run.imported && run.spec}<span class="tag">from a file</span>{/if}
            {#if verdict}<span class={['tag', verdict === 'confirmed' ? 'accent' : 'fault']}>
                {verdict}
              </span>{/if}
          </div>
          <div class="row small muted">
            {#if run.spec}{STUDIES[run.study].gist(run.spec)} ·{/if}
            {whole(run.scored)} of {whole(run.planned)} scored · {when.format(run.addedAt)}
            <StatusTag status={run.status} />
          </div>
        </div>
      {/each}
    </div>
    {#if runs.value.length > shown}
      <div><button onclick={() => (shown = Infinity)}>Show all {runs.value.length}</button></div>
    {/if}
    <StorageReminder label="Export a backup" save={downloadBackup} />
  {:else if runs.value}
    <p class="muted">
      None yet. Run a demo below, or drop an exported run or a CSV of outcomes anywhere on this
      page.
    </p>
  {/if}
</section>

<style>
  .entry {
    row-gap: 0.125rem;
    padding-block: 0.625rem;
    border-top: 1px solid var(--line);
  }

  a {
    font-weight: 500;
    overflow-wrap: anywhere;
  }
</style>
