<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { originsOf, type WithAgents } from '../../../engine/models/schema/endpoints';
  import type { Caps } from '../../../engine/models/schema/ledger';
  import type { ModelSpec } from '../../../engine/models/schema/model';
  import type { BranchInput } from '../../../engine/run/schema/run';
  import type { RunOverview } from '../../../engine/studies/schema/run';
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import CapFields from '../../forms/CapFields.svelte';
  import Checkbox from '../../forms/Checkbox.svelte';
  import { DEFAULT_CAP_USD, exactCaps, requireCap } from '../../forms/drafts';
  import { KeyDrafts } from '../../forms/keys.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, to } from '../../router.svelte';
  import ChildCost from '../run/ChildCost.svelte';

  interface Props {
    run: RunOverview;
    episode: number;
    step: number;
    /** The step in its world's own words. */
    place?: string;
    isPaid: boolean;
    /** The agent that the fields describe. It throws an InputError that names the field. */
    agentOf(): WithAgents['arms'][number]['agent'];
    /** A model that the branch calls besides its agent's. */
    gateModel?: ModelSpec;
    /** Whether the agent's belief has a true value. */
    isCorrectable?: boolean;
    fields: Snippet<[KeyDrafts]>;
  }
  let {
    run,
    episode,
    step,
    place = `step ${step}`,
    isPaid,
    agentOf,
    gateModel,
    isCorrectable = true,
    fields,
  }: Props = $props();

  let open = $state(false);
  let caps = $state<Caps>(
    untrack(() => ({ budgetUsd: DEFAULT_CAP_USD, budgetTokens: run.spec?.budgetTokens })),
  );
  let correctBelief = $state(false);
  const keys = new KeyDrafts(untrack(() => !run.imported));
  const branching = new Attempt();
  const id = $derived(run.id);
  const last = live(
    () => lab.lastBranchStep(id, episode),
    () => id,
  );

  const optionsOf = (): BranchInput => ({
    episode,
    step,
    agent: agentOf(),
    correctBelief: isCorrectable && correctBelief,
    ...exactCaps(caps),
  });

  async function branch(): Promise<void> {
    const agent = agentOf();
    if (isPaid) requireCap(caps);
    const given = await keys.commit(originsOf({ arms: [{ agent, gateModel }] }));
    go(to.run(await lab.branch(run.id, { ...optionsOf(), ...given })));
  }
</script>

{#if last.value !== undefined && step <= last.value}
  <details class="card" bind:open>
    <summary>Branch from {place}</summary>
    {#if open}
      <div class="stack">
        <p class="small muted">
          Repeats the steps before this one, then plays on as a new run. This run's counts stay as
          they are.
        </p>
        {@render fields(keys)}
        {#if isPaid}
          <ChildCost parent={run.id} draft={async () => lab.draftBranch(run.id, optionsOf())} />
          <CapFields bind:caps />
        {/if}
        {#if isCorrectable}<Checkbox
            label="Correct the belief to the truth at this step"
            bind:checked={correctBelief}
          />{/if}
        <Problem error={branching.error} />
        <div>
          <button class="primary" disabled={branching.busy} onclick={() => branching.run(branch)}>
            Start the branch
          </button>
        </div>
      </div>
    {/if}
  </details>
{:else if last.value !== undefined && last.value >= 0}
  <p class="small muted">Nothing can be played from here. To branch, go back to an earlier step.</p>
{/if}
