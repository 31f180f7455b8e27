<!-- @component How an import is going, and what came of it. It stands above the screen, and blocks nothing. -->
<script lang="ts">
  import { lab } from '../../workers/client';
  import { importer } from '../files.svelte';
  import { to } from '../router.svelte';
  import Notice from './Notice.svelte';
  import Problem from './Problem.svelte';

  const { busy, result, error } = $derived(importer);

  /** Again when the import ends, so that the outcome is seen and heard. */
  function reveal(panel: HTMLElement): void {
    if (busy || result || error) setTimeout(() => panel.focus());
  }
</script>

{#if busy || result || error}
  <dialog
    open
    class="card"
    tabindex="-1"
    aria-labelledby="import-title"
    onkeydown={({ key }) => key === 'Escape' && importer.dismiss()}
    {@attach reveal}
  >
    <div class="stack tight">
      <div class="row apart">
        <h2 id="import-title">
          {busy ? 'Importing…' : result?.imported.length ? 'Imported' : 'Nothing was imported'}
        </h2>
        <button class="compact" onclick={() => (busy ? lab.stopImports() : importer.dismiss())}>
          {busy ? 'Stop' : 'Close'}
        </button>
      </div>
      {#if busy}<progress value={importer.progress} aria-label="Share read"></progress>{/if}
      <Problem {error} />
      {#each result?.imported ?? [] as item (item.id)}
        <p>
          <a href={to.item(item)} onclick={() => importer.dismiss()}>{item.title}</a>
          <span class="tag">{item.kind}</span>
          {#if !item.isNew}<span class="tag">already here</span>{/if}
        </p>
      {/each}
      {#each result?.problems ?? [] as problem (problem)}
        <Notice fault><strong>{problem.file}</strong><br />{problem.message}</Notice>
      {/each}
      <div class="small muted">
        {#each result?.notes ?? [] as note (note)}<p>{note.file}: {note.message}</p>{/each}
      </div>
    </div>
  </dialog>
{/if}

<style>
  dialog {
    position: static;
    width: calc(min(100%, 76rem) - 2 * clamp(0.75rem, 3vw, 2rem));
    max-height: 60vh;
    margin: 1rem auto 0;
    padding-block: 0.875rem;
    overflow-y: auto;
    color: inherit;
  }
</style>
