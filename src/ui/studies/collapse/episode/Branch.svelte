<script lang="ts">
  import { untrack } from 'svelte';
  import { check } from '../../../../engine/core/schema/zod';
  import { agentSpec } from '../../../../engine/studies/collapse/schema/agent';
  import type { CollapseSummary } from '../../../../engine/studies/collapse/schema/episode';
  import type { CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import BranchForm from '../../../screens/episode/BranchForm.svelte';
  import { agentOf, draftOfAgent } from '../setup/agent-draft';
  import AgentFields from '../setup/AgentFields.svelte';

  interface Props {
    run: RunOverview<CollapseSpec>;
    summary: CollapseSummary;
    step: number;
  }
  let { run, summary, step }: Props = $props();

  let draft = $state(
    untrack(() => draftOfAgent(run.spec?.arms[summary.arm]?.agent ?? { kind: 'oracle' })),
  );
</script>

<BranchForm
  {run}
  episode={summary.id}
  {step}
  isPaid={draft.kind === 'llm'}
  isCorrectable={draft.kind !== 'llm' || draft.loop === 'three-calls'}
  agentOf={() => check(agentSpec, agentOf(draft))}
>
  {#snippet fields(keys)}<AgentFields bind:agent={draft} {keys} />{/snippet}
</BranchForm>
