<script lang="ts">
  import type { CollapseSpec } from '../../../../engine/schema/collapse/spec';
  import { untrack } from 'svelte';
  import type { CollapseSummary } from '../../../../engine/schema/collapse/episode';
  import type { RunOverview } from '../../../../engine/schema/run';
  import { agentSpec } from '../../../../engine/schema/agent';
  import type { Caps } from '../../../../engine/schema/spec-parts';
  import { originsOf } from '../../../../engine/schema/spec';
  import { check } from '../../../../engine/schema/zod';
  import { lab } from '../../../../workers/client';
  import { Attempt } from '../../../async.svelte';
  import AgentFields from '../setup/AgentFields.svelte';
  import CapFields from '../../../forms/CapFields.svelte';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import {
    agentOf,
    DEFAULT_CAP_USD,
    draftOfAgent,
    requireCap,
    withoutBlanks,
  } from '../../../forms/drafts';
  import { KeyDrafts } from '../../../forms/keys.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, to } from '../../../router.svelte';

  let {
    run,
    summary,
    step,
  }: { run: RunOverview<CollapseSpec>; summary: CollapseSummary; step: number } = $props();

  let open = $state(false);
  let draft = $state(
    untrack(() => draftOfAgent(run.spec?.arms[summary.arm]?.agent ?? { kind: 'oracle' })),
  );
  let caps = $state<Caps>({ budgetUsd: DEFAULT_CAP_USD });
  let correctBelief = $state(false);
  const keys = new KeyDrafts(untrack(() => !run.imported));
  const branching = new Attempt();

  async function branch(): Promise<void> {
    const agent = check(agentSpec, agentOf(draft));
    if (agent.kind === 'llm') requireCap(caps);
    const given = await keys.commit(originsOf({ arms: [{ name: '', agent }] }));
    const options = { episode: summary.id, step, agent, correctBelief, ...withoutBlanks(caps) };
    go(to.run(await lab.branch(run.id, { ...options, ...given })));
  }
</script>

<details class="card" bind:open>
  <summary>Branch from step {step}</summary>
  {#if open}
    <div class="stack">
      <p class="small muted">
        Repeats the steps before this one, then plays on as a new run. This run's counts stay as
        they are.
      </p>
      <AgentFields bind:agent={draft} {keys} />
      {#if draft.kind === 'llm'}<CapFields bind:caps />{/if}
      <Checkbox label="Correct the belief to the truth at this step" bind:checked={correctBelief} />
      <Problem error={branching.error} />
      <div>
        <button class="primary" disabled={branching.busy} onclick={() => branching.run(branch)}>
          Start the branch
        </button>
      </div>
    </div>
  {/if}
</details>
