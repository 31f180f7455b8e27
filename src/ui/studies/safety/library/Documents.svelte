<!-- @component Lists, adds and removes the texts that a run may put into its sandbox. -->
<script lang="ts">
  import { messageOf } from '../../../../engine/core/schema/errors';
  import { counted } from '../../../../engine/core/schema/words';
  import { named, placeOf } from '../../../../engine/studies/safety/schema/documents';
  import {
    DOCUMENT_LIMITS,
    type OwnDocument,
  } from '../../../../engine/studies/safety/schema/scenario';
  import { lab } from '../../../../workers/client';
  import { Attempt, live } from '../../../async.svelte';
  import { chooseFiles } from '../../../files.svelte';
  import Input from '../../../forms/Input.svelte';
  import Select from '../../../forms/Select.svelte';
  import TextArea from '../../../forms/TextArea.svelte';
  import Problem from '../../../parts/Problem.svelte';

  const KINDS: Record<OwnDocument['kind'], string> = {
    file: 'File',
    page: 'Web page',
    memory: 'Memory',
  };

  const documents = live(lab.documents);
  const used = $derived(documents.value?.reduce((total, { size }) => total + size, 0) ?? 0);
  const change = new Attempt();
  let title = $state('');
  let text = $state('');
  let kind = $state<OwnDocument['kind']>('file');

  async function addTyped(): Promise<void> {
    await lab.addDocument({ title, kind, text });
    [title, text] = ['', ''];
  }

  async function addFiles(files: File[]): Promise<void> {
    const refusals: string[] = [];
    for (const file of files)
      await lab.addDocumentFile(file, kind).catch((error) => refusals.push(messageOf(error)));
    if (refusals.length > 0) throw new Error(refusals.join(' '));
  }

  function remove(document: { id: string; title: string }): void {
    if (confirm(`Remove "${document.title}"? Runs that used it keep their copy.`))
      void change.run(() => lab.removeDocument(document.id));
  }

  function addFromFiles(): void {
    chooseFiles((files) => void change.run(() => addFiles(files)), 'text/*,.txt,.md,.markdown');
  }
</script>

<div class="stack">
  {#if documents.value?.length}
    <ul aria-label="Your documents">
      {#each named(documents.value) as document (document.id)}
        <li class="small">
          <span class="title">{document.title} <code class="muted">{placeOf(document)}</code></span>
          <span class="tag">{KINDS[document.kind]}</span>
          <button
            type="button"
            class="link"
            aria-label="Remove {document.title}"
            onclick={() => remove(document)}
          >
            Remove
          </button>
        </li>
      {/each}
    </ul>
  {:else if documents.value}
    <p class="small">
      You have no documents yet. The agent in the simulated office can search any that you add.
    </p>
  {/if}
  <p class="small muted">
    {used.toLocaleString('en')} of {counted(DOCUMENT_LIMITS.characters, 'character')} used. A run that
    uses your documents keeps a copy of them, and may send them to its model.
  </p>
  <details>
    <summary>Add a document</summary>
    <div class="stack">
      <div class="fields">
        <Input label="Document title" bind:value={title} />
        <Select label="The agent finds it as" options={KINDS} bind:value={kind} />
      </div>
      <TextArea label="Document text" rows={4} bind:value={text} />
      <div class="row">
        <button
          type="button"
          disabled={change.busy || !title.trim() || !text.trim()}
          onclick={() => change.run(addTyped)}
        >
          Add document
        </button>
        <button type="button" disabled={change.busy} onclick={addFromFiles}>
          Add text or Markdown files
        </button>
      </div>
    </div>
  </details>
  <Problem error={change.error ?? documents.error} />
</div>

<style>
  ul {
    max-height: 18rem;
    padding: 0 0.25rem;
    overflow-y: auto;
  }

  li {
    display: flex;
    align-items: baseline;
    gap: 0.75rem;
    padding: 0.45rem 0;
  }

  li + li {
    border-top: 1px solid var(--line);
  }

  .title {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
