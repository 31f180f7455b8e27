<script lang="ts">
  import { untrack } from 'svelte';
  import type { Workflow } from '../../../../engine/studies/collapse/schema/workflow';
  import { lab } from '../../../../workers/client';
  import { Attempt } from '../../../async.svelte';
  import Input from '../../../forms/Input.svelte';
  import KeptDraft from '../../../forms/KeptDraft.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import TextArea from '../../../forms/TextArea.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, to } from '../../../router.svelte';
  import Conversation from './Conversation.svelte';
  import { draftOf, inFormTerms, inputOf } from './draft';
  import Entities from './Entities.svelte';
  import SampleTask from './SampleTask.svelte';
  import Tools from './Tools.svelte';

  interface Props {
    initial: Workflow;
    notes?: string[];
    /** The saved workflow that a save takes the place of. */
    savedAs?: string;
  }
  let { initial, notes = [], savedAs }: Props = $props();

  let draft = $state(untrack(() => draftOf(initial)));
  /** Set while it is edited as text. */
  let text = $state<string>();
  let kept = $state<{ forget(): void }>();
  let lastSaved = untrack(() => savedAs);
  const action = new Attempt();

  const input = (): unknown => text ?? inputOf($state.snapshot(draft));
  const worded = (message: string): string => (text === undefined ? inFormTerms(message) : message);

  async function switchEditor(): Promise<void> {
    if (text === undefined) text = await lab.workflowText(inputOf($state.snapshot(draft)));
    else [draft, text] = [draftOf(await lab.readWorkflow(text)), undefined];
  }

  /** Going back then leads to what was saved, so that saving again makes no second one. */
  async function save(): Promise<string> {
    const id = await lab.saveWorkflow(input(), lastSaved);
    lastSaved = id;
    kept?.forget();
    history.replaceState(history.state, '', to.workflows({ open: id }));
    return id;
  }

  async function saveAndGo(hrefOf: (id: string) => string): Promise<void> {
    go(hrefOf(await save()));
  }

  async function trySimulated(): Promise<void> {
    const workflow = await lab.readWorkflow(input());
    await save();
    go(to.run(await lab.start({ workflow, sc: [5, 10, 15, 20, 40], dd: [1, 2, 3] })));
  }
</script>

<div class="row apart">
  <h1>{draft.title || 'Workflow'}</h1>
  <button onclick={() => action.run(switchEditor)}>
    {text === undefined ? 'Edit as YAML' : 'Edit in the form'}
  </button>
</div>
<KeptDraft
  bind:this={kept}
  bind:draft={() => ({ draft, text }), (kept) => ({ draft, text } = kept)}
/>
{#if notes.length > 0}<Notice>
    <ul>
      {#each notes as note (note)}<li>{note}</li>{/each}
    </ul>
  </Notice>{/if}

<div class="split">
  <div class="stack">
    {#if text === undefined}
      <section class="card stack">
        <div class="fields">
          <Input label="Title" bind:value={draft.title} />
          <NumberInput
            label="Requests in a task"
            hint="From 1 to {draft.version === 1 ? 5 : 20}."
            bind:value={draft.requests}
          />
        </div>
        <TextArea
          label="Your system prompt"
          hint="It is sent first, unchanged. The task's rules follow it."
          rows={5}
          bind:value={draft.prompt}
        />
      </section>
      <Conversation bind:draft />
      <Entities bind:draft />
      <Tools
        bind:tools={draft.tools}
        entities={draft.entities.map(({ knownAs }) => knownAs)}
        isWorded={draft.version > 1}
      />
    {:else}
      <section class="card">
        <TextArea
          label="The workflow, as YAML or JSON"
          class="code"
          rows={36}
          spellcheck="false"
          bind:value={text}
        />
      </section>
    {/if}
  </div>
  <div class="stack">
    <section class="card stack">
      <h2>Find its boundary</h2>
      <p class="small muted">
        Each of these saves it first. A model's cost is shown before anything starts.
      </p>
      <Problem error={action.error && worded(action.error)} />
      <button
        class="primary"
        disabled={action.busy}
        onclick={() => action.run(() => saveAndGo((workflow) => to.setup({ workflow })))}
      >
        Test a model on it
      </button>
      <button disabled={action.busy} onclick={() => action.run(trySimulated)}>
        Try it with a simulated agent
      </button>
      <button
        disabled={action.busy}
        onclick={() => action.run(() => saveAndGo(() => to.workflows()))}
      >
        Save and close
      </button>
    </section>
    <SampleTask {input} {worded} />
  </div>
</div>

<style>
  ul {
    margin: 0;
    padding-left: 1.25rem;
  }

  section :global(.code) {
    font-family: ui-monospace, monospace;
    font-size: var(--small);
    white-space: pre;
  }
</style>
