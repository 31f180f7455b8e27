<script lang="ts">
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import { downloadBackup, importer } from '../../files.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { bytes } from '../../wording';

  let requests = $state(0);
  const storage = live(async () => ({
    wasAsked: requests > 0,
    isPersistent: await lab.isPersistent(),
    ...(await lab.storageUse()),
  }));
  const saving = new Attempt();

  async function askToPersist(): Promise<void> {
    await lab.persist();
    requests++;
  }
</script>

<section class="card stack">
  <h2>Storage</h2>
  {#if storage.value}
    {const { usage = 0, quota, isPersistent, wasAsked } = $derived(storage.value)}
    <p class="small">
      {#if quota === undefined}
        This browser does not tell how much space is used.
      {:else}
        {bytes(usage)} used of {bytes(quota)}, any offline copy of the app included.
      {/if}
      {#if !navigator.serviceWorker}Without service workers, the app will not load offline.{/if}
    </p>
    <p class="small muted">
      {#if isPersistent}
        The browser has agreed to keep this data.
      {:else if wasAsked}
        The browser declined to make it persistent, so keep a backup.
      {:else}
        The browser may clear this data when space is short.
        <button class="link" onclick={askToPersist}>Ask it not to</button>
      {/if}
    </p>
  {/if}
  <div class="row">
    <button disabled={saving.busy} onclick={() => saving.run(downloadBackup)}>
      Back up everything
    </button>
    <button onclick={() => importer.choose()}>Restore</button>
  </div>
  <p class="small muted">
    A backup holds every run, playbook, imported trace, workflow, saved spec, scenario set and
    document, and no key. Restoring adds to what is here.
  </p>
  <Problem error={saving.error ?? storage.error} />
</section>
