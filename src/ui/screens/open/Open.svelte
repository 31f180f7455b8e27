<!-- @component A file that a link names or holds. Nothing is fetched or stored before the user says so. -->
<script lang="ts">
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
  /** An address that was pasted in unencoded runs to the end, with any `&` or `+` of its own. */
  const typed = $derived(
    /^\?url=(https?:\/\/.*)/i.exec(route.search)?.[1] ?? route.text('url') ?? '',
  );
  const url = $derived(addressIn(typed));
  let opening = $state(new Attempt());
  let fetched = $state(0);
  let work: AbortController | undefined;

  const stop = (): void => work?.abort(new InputError('The download was stopped.'));

  // A link inherits neither the download nor the error of the one before.
  $effect(() => {
    void route.hash;
    opening = new Attempt();
    importer.dismiss();
    return stop;
  });

  async function open(): Promise<void> {
    const own = new AbortController();
    [work, fetched] = [own, 0];
    try {
      const file =
        data === undefined
          ? url && (await downloadFrom(url, own.signal, (read) => (fetched = read)))
          : await unpacked(data, 'The link');
      if (file) await importer.take([file], { opens: true });
    } finally {
      own.abort();
    }
  }
</script>

<svelte:head><title>Open a link · Faultline</title></svelte:head>

<h1>Open a link</h1>
<form
  class="card stack"
  novalidate
  onsubmit={(event) => {
    event.preventDefault();
    void opening.run(open);
  }}
>
  {#if data === undefined}
    <Input
      label="Address of a run, playbook, rules or traces"
      type="url"
      placeholder="https://…"
      hint="To share the file, copy the address of this page once you have filled this in."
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
    <button class="primary" disabled={opening.busy || (data === undefined && !url)}> Open </button>
    {#if opening.busy && !importer.busy}
      <button type="button" onclick={stop}>Stop</button>
      <span class="small muted">{bytes(fetched)} so far</span>
    {/if}
  </div>
</form>

<style>
  form {
    max-width: 44rem;
    overflow-wrap: anywhere;
  }
</style>
