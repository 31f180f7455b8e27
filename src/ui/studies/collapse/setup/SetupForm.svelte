<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { CollapseSpec } from '../../../../engine/schema/collapse/spec';
  import { originsOf } from '../../../../engine/schema/spec';
  import { messageOf } from '../../../../engine/schema/zod';
  import { lab } from '../../../../workers/client';
  import { Attempt } from '../../../async.svelte';
  import CapFields from '../../../forms/CapFields.svelte';
  import { requireCap } from '../../../forms/drafts';
  import { KeyDrafts } from '../../../forms/keys.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, route, to } from '../../../router.svelte';
  import { dollars } from '../../../wording';
  import ArmFields from './ArmFields.svelte';
  import DesignFields from './DesignFields.svelte';
  import CostPreview from '../../../screens/setup/CostPreview.svelte';
  import {
    draftOfArm,
    draftOfSpec,
    keptDrafts,
    specOfDraft,
    usesModel,
    type ArmDraft,
  } from './draft';
  import ShareSpec from '../../../screens/setup/ShareSpec.svelte';

  let { initial, isTrusted }: { initial: CollapseSpec; isTrusted: boolean } = $props();

  const address = route.hash;
  let draft = $state(keptDrafts.get(address) ?? untrack(() => draftOfSpec(initial)));
  onDestroy(() => keptDrafts.set(address, $state.snapshot(draft)));
  const keys = new KeyDrafts(untrack(() => isTrusted));
  const starting = new Attempt();

  const { spec, error } = $derived.by((): { spec?: CollapseSpec; error?: string } => {
    try {
      return { spec: specOfDraft(draft) };
    } catch (thrown) {
      return { error: messageOf(thrown) };
    }
  });

  const modelArms = $derived(draft.arms.filter(({ agent }) => agent.kind === 'llm'));

  function shareModel(source: ArmDraft): void {
    for (const { agent } of modelArms) agent.model = $state.snapshot(source.agent.model);
  }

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
        <ArmFields
          bind:arm={() => arm, (edited) => (draft.arms[index] = edited)}
          {keys}
          hasModes={draft.world === 'tool_dag_b'}
        />
        {#if arm.agent.kind === 'llm' && modelArms.length > 1}<div>
            <button class="link small" onclick={() => shareModel(arm)}>
              Use this model for every agent
            </button>
          </div>{/if}
      </section>
    {/each}
    <div class="row">
      <button onclick={() => draft.arms.push(draftOfArm({ name: '', agent: { kind: 'oracle' } }))}>
        Add an agent
      </button>
      <span class="small muted">All agents play the same tasks, so they compare fairly.</span>
    </div>

    <section class="card stack">
      <h2>What it plays</h2>
      <DesignFields bind:draft />
    </section>
  </div>

  <section class="card stack launch">
    <h2>What it will take</h2>
    {#if spec}<CostPreview {spec} />{/if}
    {#if usesModel(draft)}
      <CapFields bind:caps={draft} />
      <p class="small muted">
        The run pauses before any call that could pass {spec?.budgetUsd === undefined
          ? 'the cap'
          : dollars(spec.budgetUsd)}.
      </p>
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
