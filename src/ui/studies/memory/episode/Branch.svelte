<script lang="ts">
  import { untrack } from 'svelte';
  import { check } from '../../../../engine/core/schema/zod';
  import { scienceAgent } from '../../../../engine/studies/memory/schema/arm';
  import type { MemorySummary } from '../../../../engine/studies/memory/schema/episode';
  import type { MemorySpec } from '../../../../engine/studies/memory/schema/spec';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import BranchForm from '../../../screens/episode/BranchForm.svelte';
  import AgentFields from '../setup/AgentFields.svelte';
  import { agentOf, draftOfAgent, usesModel } from '../setup/arm-draft';

  interface Props {
    run: RunOverview<MemorySpec>;
    summary: MemorySummary;
    step: number;
    place: string;
  }
  let { run, summary, step, place }: Props = $props();

  let draft = $state(
    untrack(() => ({
      ...draftOfAgent(run.spec?.arms[summary.arm]?.agent ?? { kind: 'oracle' }),
      policy: summary.policy ?? ('' as const),
    })),
  );
</script>

<BranchForm
  {run}
  episode={summary.id}
  {step}
  {place}
  isPaid={usesModel(draft)}
  agentOf={() => check(scienceAgent, agentOf(draft, false))}
>
  {#snippet fields(keys)}<AgentFields bind:agent={draft} {keys} />{/snippet}
</BranchForm>
