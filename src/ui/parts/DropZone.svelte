<!-- @component Takes files dropped anywhere, and tells what came of any import. -->
<script lang="ts">
  import type { Item } from '../../engine/studies/schema/files';
  import { lab } from '../../workers/client';
  import { importer } from '../files.svelte';
  import { to } from '../router.svelte';
  import Notice from './Notice.svelte';
  import Problem from './Problem.svelte';

  const LINKS: Record<Item['kind'], (id: string) => string> = {
    run: to.run,
    playbook: to.playbook,
    traces: to.audit,
    rules: to.audit,
    spec: (saved) => to.setup({ saved }),
    scenarios: to.scenarios,
    document: to.settings,
    workflow: (open) => to.workflows({ open }),
  };

  let isHovering = $state(false);
  const { busy, result, error } = $derived(importer);

  /** Escape may close it during an import, so it opens again when the import ends. */
  function show(dialog: HTMLDialogElement): void {
    if ((result || error || busy) && !dialog.open) dialog.showModal();
  }

  function hover(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    isHovering = true;
  }

  function drop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    isHovering = false;
    if (files.length === 0) return;
    event.preventDefault();
    void importer.take(files);
  }
</script>

<svelte:window ondragover={hover} ondragleave={() => (isHovering = false)} ondrop={drop} />

{#if isHovering}<div class="veil"><h2>Drop to import</h2></div>{/if}

{#if busy || result || error}
  <dialog
    class="card"
    aria-labelledby="import-title"
    onclose={() => importer.dismiss()}
    {@attach show}
  >
    <div class="stack">
      <h2 id="import-title">
        {busy ? 'Importing…' : result?.imported.length ? 'Imported' : 'Nothing was imported'}
      </h2>
      {#if busy}<progress value={importer.progress} aria-label="Share read"></progress>{/if}
      <Problem {error} />
      {#each result?.imported ?? [] as { id, kind, title, isNew } (id)}
        <p>
          <a href={LINKS[kind](id)} onclick={() => importer.dismiss()}>
            {title}
          </a>
          <span class="tag">{kind}</span>
          {#if !isNew}<span class="tag">already here</span>{/if}
        </p>
      {/each}
      {#each result?.problems ?? [] as problem (problem)}
        <Notice fault><strong>{problem.file}</strong><br />{problem.message}</Notice>
      {/each}
      <div class="small muted">
        {#each result?.notes ?? [] as note (note)}<p>{note.file}: {note.message}</p>{/each}
      </div>
      <div class="row">
        <button onclick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>
          {busy ? 'Go on in the background' : 'Close'}
        </button>
        {#if busy}<button onclick={() => lab.stopImports()}>Stop</button>{/if}
      </div>
    </div>
  </dialog>
{/if}

<style>
  .veil {
    position: fixed;
    inset: 0.75rem;
    z-index: 3;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--accent-wash) 88%, transparent);
    pointer-events: none;
  }

  dialog {
    width: 34rem;
    margin: auto;
    color: inherit;
  }

  dialog::backdrop {
    background: #0006;
  }
</style>
