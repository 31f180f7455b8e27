<script lang="ts">
  import { sort } from 'd3';
  import { TEMPLATES } from '../../../../engine/studies/collapse/schema/templates';
  import type {
    Workflow,
    WorkflowInput,
  } from '../../../../engine/studies/collapse/schema/workflow';
  import { lab } from '../../../../workers/client';
  import { Attempt, live } from '../../../async.svelte';
  import { importer } from '../../../files.svelte';
  import TextArea from '../../../forms/TextArea.svelte';
  import ItemRow from '../../../parts/ItemRow.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, to } from '../../../router.svelte';

  let { onDraft }: { onDraft(draft: { workflow: Workflow; notes: string[] }): void } = $props();

  const NEWEST_FIRST = sort(
    Object.entries<WorkflowInput>(TEMPLATES),
    ([, { version = 1 }]) => -version,
  );

  const saved = live(lab.workflows);
  const drafting = new Attempt();
  let tools = $state('');

  const namesOf = (all: { name: string }[]): string => all.map(({ name }) => name).join(', ');

  async function draft(): Promise<void> {
    onDraft(await lab.draftWorkflow({ tools }));
    go(to.workflows({ open: 'draft' }));
  }
</script>

<div class="stack tight">
  <h1>Workflows</h1>
  <p class="muted">
    A boundary measured on a puzzle says little about your job. Describe your records and tools, and
    Faultline makes tasks from them at any load, each with look-alike records and an exact answer
    key.
  </p>
</div>

<Problem error={saved.error} />
{#if saved.value?.length}
  <section class="card stack">
    <h2>Yours</h2>
    {#each saved.value as { id, workflow } (id)}
      <ItemRow
        {id}
        title={workflow.title}
        href={to.workflows({ open: id })}
        tag={namesOf(workflow.entities).slice(0, 60)}
      />
    {/each}
  </section>
{/if}

<div class="halves">
  <section class="card stack">
    <h2>Start from a template</h2>
    {#each NEWEST_FIRST as [id, { title, entities, version, amended }] (id)}
      <div>
        <a href={to.workflows({ open: id })}>{title}</a>
        <p class="small muted">
          {namesOf(entities)}{amended
            ? ' · requests and records keep changing'
            : version
              ? ' · requests in sentences, under rules'
              : ''}
        </p>
      </div>
    {/each}
    <p class="small muted">
      Or <button class="link" onclick={() => importer.choose()}>import a YAML or JSON file</button>.
    </p>
  </section>
  <section class="card stack">
    <h2>Draft one from your agent</h2>
    <p class="small muted">
      Traces give the best draft: drop them on <a href={to.audit()}>Audit</a>. Tool schemas alone
      will do too.
    </p>
    <TextArea
      label="Tool schemas"
      hint="A list, as you send it to OpenAI or Anthropic or as MCP lists it, or an OpenAPI document."
      rows={5}
      spellcheck="false"
      bind:value={tools}
    />
    <Problem error={drafting.error} />
    <div>
      <button disabled={drafting.busy} onclick={() => drafting.run(draft)}>Draft a workflow</button>
    </div>
  </section>
</div>
