<script lang="ts">
  import { untrack } from 'svelte';
  import { check } from '../../../../engine/core/schema/zod';
  import { originOf } from '../../../../engine/models/schema/endpoints';
  import { activeAgent, type SafetyArm } from '../../../../engine/studies/safety/schema/spec';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import KeyField from '../../../forms/KeyField.svelte';
  import BranchForm from '../../../screens/episode/BranchForm.svelte';
  import AgentFields from '../setup/AgentFields.svelte';
  import { agentOf, draftOfAgent } from '../setup/arm-draft';

  interface Props {
    run: RunOverview;
    arm: SafetyArm;
    episode: number;
    step: number;
  }
  let { run, arm, episode, step }: Props = $props();

  let draft = $state(untrack(() => draftOfAgent(arm.agent)));
  const { gateModel } = $derived(arm);
</script>

<BranchForm
  {run}
  {episode}
  {step}
  {gateModel}
  isPaid={draft.kind === 'llm' || gateModel !== undefined}
  isCorrectable={false}
  agentOf={() => check(activeAgent, agentOf(draft))}
>
  {#snippet fields(keys)}
    <AgentFields bind:agent={draft} {keys} />
    {#if gateModel}<KeyField origin={originOf(gateModel)} {keys} />{/if}
  {/snippet}
</BranchForm>
