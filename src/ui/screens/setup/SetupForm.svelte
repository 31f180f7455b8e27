<script lang="ts">
  import { untrack } from 'svelte';
  import { originsOf, type Spec } from '../../../engine/schema/spec';
  import { WORLDS } from '../../../engine/schema/task';
  import { messageOf } from '../../../engine/schema/zod';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import AgentFields from '../../forms/AgentFields.svelte';
  import CapFields from '../../forms/CapFields.svelte';
  import { draftOfAgent, requireCap } from '../../forms/drafts';
  import Input from '../../forms/Input.svelte';
  import { KeyDrafts } from '../../forms/keys.svelte';
  import Select from '../../forms/Select.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, to } from '../../router.svelte';
  import CostPreview from './CostPreview.svelte';
  import { draftOfSpec, specOfDraft, usesModel } from './draft';
  import ShareSpec from './ShareSpec.svelte';

  let { initial, isTrusted }: { initial: Spec; isTrusted: boolean } = $props();

  const NOISES = {
    clean: 'Clean: the whole state',
    partial: 'Partial: only the surroundings',
    distractor: 'Partial, with distractions',
    conflict: 'Partial, with distractions and lies',
  };
  const MUTATIONS = {
    static: 'Static: never',
    low: 'Low',
    medium: 'Medium',
    high: 'High: at every step',
  };

  let draft = $state(untrack(() => draftOfSpec(initial)));
  const keys = new KeyDrafts(untrack(() => isTrusted));
  const starting = new Attempt();

  const { spec, error } = $derived.by((): { spec?: Spec; error?: string } => {
    try {
      return { spec: specOfDraft(draft) };
    } catch (thrown) {
      return { error: messageOf(thrown) };
    }
  });

  async function start(): Promise<void> {
    if (!spec) return;
    if (usesModel(draft)) requireCap(spec);
    go(to.run(await lab.start(spec, await keys.commit(originsOf(spec)))));
  }
</script>

<div class="split">
  <div class="stack">
    {#each draft.arms as arm, index (arm)}
      <section class="card stack">
        <div class="row apart">
          <h2>{draft.arms.length > 1 ? `Agent ${index + 1}` : 'Who plays'}</h2>
          {#if draft.arms.length > 1}
            <button class="link small" onclick={() => draft.arms.splice(index, 1)}>Remove</button>
          {/if}
        </div>
        <AgentFields bind:agent={arm.agent} {keys}>
          <Input label="Name" placeholder="optional" bind:value={arm.name} />
        </AgentFields>
      </section>
    {/each}
    <div class="row">
      <button
        onclick={() => draft.arms.push({ name: '', agent: draftOfAgent({ kind: 'oracle' }) })}
      >
        Add an agent
      </button>
      <span class="small muted">All agents play the same tasks, so they compare fairly.</span>
    </div>

    <section class="card stack">
      <h2>What it plays</h2>
      <Select
        label="World"
        options={WORLDS}
        hint="{WORLDS[draft.world].summary} {WORLDS[draft.world].caveat ?? ''}"
        bind:value={draft.world}
      />
      <div class="fields">
        <Input
          label="Things to track (SC)"
          hint="Sizes of world, from 5 to 200."
          bind:value={draft.sc}
        />
        <Input
          label="Conditions at once (DD)"
          hint="Needed together, from 1 to 20."
          bind:value={draft.dd}
        />
        <Input
          label="Seeds per cell"
          type="number"
          hint="More give tighter intervals."
          bind:value={draft.episodes}
        />
      </div>
      <details>
        <summary>More settings</summary>
        <div class="fields">
          <Select label="Observations" options={NOISES} bind:value={draft.noise} />
          <Select
            label="The world changes by itself"
            options={MUTATIONS}
            bind:value={draft.mutation}
          />
          <Input
            label="Step budget"
            type="number"
            placeholder="twice the plan, at least 40"
            bind:value={draft.maxSteps}
          />
          <Input label="First seed" bind:value={draft.seed} />
          <Input label="Repeats of each task" type="number" bind:value={draft.repeats} />
          <Input label="Episodes at a time" type="number" bind:value={draft.concurrency} />
          <Input label="Title" placeholder="optional" bind:value={draft.title} />
        </div>
      </details>
    </section>
  </div>

  <section class="card stack launch">
    <h2>What it will take</h2>
    {#if spec}<CostPreview {spec} />{/if}
    {#if usesModel(draft)}
      <CapFields bind:caps={draft} />
      <p class="small muted">The run pauses before any call that could pass a cap.</p>
    {/if}
    <Problem error={error ?? starting.error} />
    <button class="primary" disabled={!spec || starting.busy} onclick={() => starting.run(start)}>
      Start the run
    </button>
    {#if spec}<ShareSpec {spec} />{/if}
  </section>
</div>

<style>
  .launch {
    position: sticky;
    top: 1rem;
  }
</style>
