<!-- @component The download of the embedding model. Given `enabled`, it also has the switch for a run. -->
<script lang="ts">
  import { lab } from '../../../../workers/client';
  import { Attempt, live } from '../../../async.svelte';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { bytes } from '../../../wording';
  import { modelDownload } from './model-download.svelte';

  let { enabled = $bindable() }: { enabled?: boolean } = $props();

  const status = live(lab.embeddings);
  const removal = new Attempt();
  const hasSwitch = $derived(enabled !== undefined);

  async function download(): Promise<void> {
    await modelDownload.start();
    if (hasSwitch && !modelDownload.error) enabled = true;
  }

  async function remove(): Promise<void> {
    await lab.removeEmbeddings();
    if (hasSwitch) enabled = false;
  }
</script>

<div class="stack tight">
  {#if status.value}
    {const isReady = $derived(status.value.state === 'ready')}
    {const size = $derived(bytes(status.value.size))}
    {#if hasSwitch && (isReady || enabled)}
      <Checkbox label="Recall by meaning, with sentence embeddings" bind:checked={enabled} />
    {/if}
    {#if isReady}
      <p class="small muted">
        all-MiniLM-L6-v2 is in this browser ({size}), and works offline.
        <button type="button" class="link" onclick={() => removal.run(remove)}>
          Remove the model
        </button>
      </p>
    {:else}
      <p class="small muted">
        The agent in the simulated office recalls its notes by matching words. To match meaning
        instead, download all-MiniLM-L6-v2 once from huggingface.co. It runs in this browser, so no
        text is sent there.
      </p>
      <div>
        <button type="button" disabled={modelDownload.busy} onclick={download}>
          {modelDownload.busy ? 'Downloading…' : `Download the model (${size})`}
        </button>
      </div>
      {#if modelDownload.busy}
        <progress value={modelDownload.progress} aria-label="Share downloaded"></progress>
      {/if}
    {/if}
  {/if}
  <Problem error={modelDownload.error ?? removal.error ?? status.error} />
</div>
