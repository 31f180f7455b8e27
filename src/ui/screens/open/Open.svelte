<!-- @component A file that a link names or holds. Nothing is fetched or stored before the user says so. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { InputError } from '../../../engine/core/schema/errors';
  import { Attempt } from '../../async.svelte';
  import { importer } from '../../files.svelte';
  import Input from '../../forms/Input.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { route, to } from '../../router.svelte';
  import { bytes } from '../../wording';
  import { addressIn, downloadFrom } from './download';
  import { unpacked } from './packed';

  const data = $derived(route.text('data'));
  const typed = $derived(route.text('url') ?? '');
  const url = $derived(addressIn(typed));
  const opening = new Attempt();
  let fetched = $state(0);
  let work: AbortController | undefined;

  const stop = (): void => work?.abort(new InputError('The download was stopped.'));
  onDestroy(stop);

  async function open(): Promise<void> {
    [work, fetched] = [new AbortController(), 0];
    try {
      const file =
        data === undefined
          ? url && (await downloadFrom(url, work.signal, (read) => (fetched = read)))
          : unpacked(data, 'The link');
      if (file) await importer.take([file], { opens: true });
    } finally {
      stop();
    }
  }
</script>

<svelte:head><title>Open a link · Faultline</title></svelte:head>

<h1>Open a link</h1>
<section class="card stack">
  {#if data === undefined}
    <Input
      label="Address of a run, playbook, rules or traces"
      type="url"
      placeholder="https://…"
      hint="To share the file, send the address of this page."
      disabled={opening.busy}
      bind:value={() => typed, (text: string) => route.replace(to.open({ url: text }))}
    />
    {#if url}
      <p>
        This will fetch a file from <strong>{url.host}</strong>, and import it into this browser. No
        cookie or key is sent.
      </p>
    {:else if typed}
      <Notice>An address starts with https:// or http://, and holds no name or password.</Notice>
    {/if}
  {:else}
    <p>
      This link holds a small file, such as a playbook or rules. Opening it fetches nothing, and
      imports the file into this browser.
    </p>
  {/if}
  <Problem error={opening.error} />
  <div class="row">
    <button
      class="primary"
      disabled={opening.busy || (data === undefined && !url)}
      onclick={() => opening.run(open)}
    >
      Open
    </button>
    {#if opening.busy && !importer.busy}
      <button onclick={stop}>Stop</button>
      <span class="small muted">{bytes(fetched)} so far</span>
    {/if}
  </div>
</section>

<style>
  section {
    max-width: 44rem;
    overflow-wrap: anywhere;
  }
</style>
