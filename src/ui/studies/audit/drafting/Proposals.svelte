<!-- @component A model's rules, each beside what it would have stopped. -->
<script lang="ts">
  import type { Rule } from '../../../../engine/gate/schema/rules';
  import type { DraftedRules } from '../../../../engine/studies/audit/schema/drafting';
  import Problem from '../../../parts/Problem.svelte';
  import { liveBacktest } from '../rules/backtest.svelte';
  import { ruleOf, type RuleDraft, type RulesDraft } from '../rules/draft';
  import Stops from '../rules/Stops.svelte';
  import { proposalOf } from './proposal';
  import Proposal from './Proposal.svelte';

  interface Props {
    id: string;
    drafted: DraftedRules;
    draft: RulesDraft;
    accept(rule: Rule, now: string): void;
  }
  let { id, drafted, draft, accept }: Props = $props();

  const now = $derived(draft.now || (drafted.now ?? ''));
  const rules = $derived(drafted.rules.map(proposalOf));
  const backtest = liveBacktest(
    () => id,
    'proposals',
    () => ({ rules, now }),
  );

  /** It stays accepted when it is renamed, or when its expression is edited. */
  const isAccepted = (proposal: RuleDraft): boolean =>
    draft.rules.some(
      ({ id, tools, when, require, message }) =>
        String(tools) === String(proposal.tools) &&
        ((require === proposal.require && when === proposal.when) ||
          (id === proposal.id && message === proposal.message)),
    );
</script>

{#if now && !draft.now}
  <p class="small muted">
    It read the time in the prompt as {now}. Accepting a rule makes that the time at which your
    rules are tried on these traces.
  </p>
{/if}
<Problem error={backtest.error} />
{#each drafted.rules as rule (rule.id)}
  {const proposal = $derived(proposalOf(rule))}
  {const isIn = $derived(isAccepted(proposal))}
  <article class="halves" aria-label={rule.id}>
    <Proposal {rule}>
      <div>
        <button aria-disabled={isIn} onclick={() => isIn || accept(ruleOf(proposal), now)}>
          {isIn ? 'Accepted' : rule.faults.length > 0 ? 'Accept, to mend it myself' : 'Accept'}
        </button>
      </div>
    </Proposal>
    <Stops {id} rule={proposal} {backtest} />
  </article>
{/each}

<style>
  article {
    gap: 1rem 1.5rem;
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }

  [aria-disabled='true'] {
    border-color: transparent;
    background: var(--accent-wash);
    color: var(--accent);
    cursor: default;
  }
</style>
