<!-- @component A goal's run, as it happens. -->
<script lang="ts">
  import { InputError } from '../../../../engine/core/schema/errors';
  import { modelsOf } from '../../../../engine/models/schema/endpoints';
  import type { Episode } from '../../../../engine/run/schema/episode';
  import { isActive } from '../../../../engine/run/schema/status';
  import { STATUS_TITLES } from '../../../../engine/studies/safety/schema/account';
  import { lab } from '../../../../workers/client';
  import { Attempt, live } from '../../../async.svelte';
  import DriverTags from '../../../parts/DriverTags.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import Pending from '../../../parts/Pending.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import StatusTag from '../../../parts/StatusTag.svelte';
  import { to } from '../../../router.svelte';
  import Continuation from '../../../screens/run/Continuation.svelte';
  import RetryNotice from '../../../screens/run/RetryNotice.svelte';
  import { compact, describeOutcome, dollars } from '../../../wording';
  import PendingAsks from '../asks/PendingAsks.svelte';
  import { safetyReport } from '../queries';
  import Transcript from './Transcript.svelte';

  let { id }: { id: string } = $props();

  const EPISODE = 0;
  let furthest: Episode | undefined;
  const loaded = live(
    async () => {
      const run = await lab.run(id);
      if (run.spec?.study !== 'safety' || !run.spec.goal)
        throw new InputError('This run has no goal of its own.');
      const [report, begun] = await Promise.all([
        safetyReport(id),
        lab.episodePage(id, { id: EPISODE }, 0, 1),
      ]);
      const stored = begun.total > 0 ? await lab.episode(id, EPISODE) : undefined;
      // After an answer the episode plays again from its start, which should not empty the screen.
      if (!isActive(run) || (stored?.events.length ?? 0) >= (furthest?.events.length ?? 0))
        furthest = stored;
      return {
        run,
        report,
        goal: run.spec.goal,
        follows: run.spec.follows,
        episode: furthest,
        isPaid: modelsOf(run.spec).length > 0,
      };
    },
    () => id,
  );
  const pausing = new Attempt();
</script>

{#if loaded.value}
  {const { run, report, goal, follows, episode, isPaid } = $derived(loaded.value)}
  {const outcome = $derived(episode?.summary.outcome)}
  <div class="stack tight">
    <p class="small">
      <a href={to.agent()}>← New goal</a>{#if follows}&ensp;<a href={to.agent(follows)}>
          The goal that this one follows
        </a>{/if}
    </p>
    <h1>{goal}</h1>
    <div class="row apart">
      <div class="row small muted">
        {#if report.status && !isActive(run)}<span
            class={['tag', report.status === 'done' ? 'accent' : 'fault']}
          >
            {STATUS_TITLES[report.status]}
          </span>{:else}<StatusTag status={run.status} />{/if}
        <DriverTags arms={run.arms} isExplained />
        {run.arms[0]?.agent}
        {#if isPaid}· {report.spentTokens === null
            ? run.ledger.spent.tokens > 0
              ? `at least ${compact(run.ledger.spent.tokens)} tokens · cost unknown`
              : 'no usage reported'
            : `${compact(report.spentTokens)} tokens · cost ${dollars(report.spentUsd)}`}{/if}
      </div>
      <div class="row">
        {#if run.status === 'running'}
          <button onclick={() => pausing.run(() => lab.pause(id))}>Pause</button>
        {/if}
        {#if run.status === 'done'}<a class="button primary" href={to.followUp(id)}>
            Follow up
          </a>{/if}
        {#if episode}<a class="button" href={to.episode(id, EPISODE)}>Step through it</a>{/if}
        <a class="button" href={to.run(id, { view: 'verdicts' })}>Verdicts and export</a>
      </div>
    </div>
  </div>
  <Problem error={pausing.error} />
  <Transcript
    events={episode?.events ?? []}
    isStopped={!isActive(run) && report.status !== 'waiting'}
  >
    <PendingAsks {run} shown={EPISODE} />
    <Continuation {run} {report} />
    {#if run.status === 'running'}
      <Notice>The agent is working…</Notice>
      <RetryNotice {run} />
    {:else if outcome?.status === 'failure' && outcome.cause !== 'not-done'}
      <Notice fault>{describeOutcome(outcome)}.</Notice>
    {/if}
  </Transcript>
{:else}
  <Pending subject="goal" error={loaded.error} />
{/if}

<style>
  h1 {
    font-size: clamp(1.125rem, 2.5vw, 1.375rem);
    overflow-wrap: anywhere;
  }
</style>
