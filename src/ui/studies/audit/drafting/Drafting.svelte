<!-- @component Has a model draft rules, and offers its last draft. -->
<script lang="ts">
  import type { Rule } from '../../../../engine/gate/schema/rules';
  import { isActive } from '../../../../engine/run/schema/status';
  import type {
    DraftingReport,
    DraftingSpec,
  } from '../../../../engine/studies/audit/schema/drafting';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { lab } from '../../../../workers/client';
  import { live, type Loaded } from '../../../async.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import AskModel from '../AskModel.svelte';
  import type { RulesDraft } from '../rules/draft';
  import RunCard from '../RunCard.svelte';
  import Proposals from './Proposals.svelte';

  interface Props {
    id: string;
    draft: RulesDraft;
    accept(rule: Rule, now: string): void;
  }
  let { id, draft, accept }: Props = $props();

  const last: Loaded<{ run: RunOverview<DraftingSpec>; report: DraftingReport } | null> = live(
    async () => {
      const found = await lab.lastDrafting(id);
      if (!found) return null;
      const [run, report] = await Promise.all([lab.run(found), lab.overview(found)]);
      return { run: run as RunOverview<DraftingSpec>, report: report as DraftingReport };
    },
  );
  const { run, report } = $derived(last.value ?? { run: undefined, report: undefined });
  let isAsking = $state(false);

  async function start(traces: string, options: object): Promise<void> {
    await lab.startDrafting(traces, options);
    isAsking = false;
  }
</script>

<Problem error={last.error} />
{#if run && report}
  <RunCard {run} {report} title="Draft by {run.arms[0]?.name}" unanswered="No draft came.">
    {#snippet finding()}
      {#if isActive(run)}It is reading the system prompt. This goes on if you leave the screen.
      {:else}{report.finding}{/if}
      {#if report.draft?.rules.length}Read each beside its sentence before you accept it.{/if}
    {/snippet}
    {#if report.draft}<Proposals {id} drafted={report.draft} {draft} {accept} />{/if}
  </RunCard>
{/if}

{#if isAsking}
  <AskModel
    {id}
    lastAsked={run?.spec ? { ...run.spec, model: run.spec.arms[0].agent.model } : undefined}
    isBusy={run !== undefined && isActive(run)}
    estimateFor={lab.estimateDrafting}
    {start}
    words={{
      title: 'Have a model draft rules',
      sends:
        'This sends the system prompt, and each tool with example values and a result from its calls, to the provider that you name. It sends no outcome.',
      busy: 'A draft is under way.',
      cap: 'Each draft has a cap of its own.',
      button: 'Draft the rules',
    }}
  >
    {#snippet calls({ calls: { high } })}
      One call, and up to {high - 1} more to repair faulty rules.
    {/snippet}
  </AskModel>
{:else if !run || !isActive(run)}
  <section class="card row apart">
    <div class="stack tight">
      <h2>{run ? 'Ask for another draft' : 'Have a model draft rules'}</h2>
      <p class="small muted">
        It reads the agent's system prompt and tools, and cites a sentence for each rule. You accept
        them one by one.
      </p>
    </div>
    <button onclick={() => (isAsking = true)}>See what it would cost</button>
  </section>
{/if}
