<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import { modelsOf } from '../../../engine/models/schema/endpoints';
  import type { Overview } from '../../../engine/studies/schema/report';
  import type { RunOverview } from '../../../engine/studies/schema/run';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import ConnectionLimit from '../../parts/ConnectionLimit.svelte';
  import Explained from '../../parts/Explained.svelte';
  import Notice from '../../parts/Notice.svelte';
  import { CAUSES, compact, costRange, dollars, duration, whole } from '../../wording';
  import RetryNotice from './RetryNotice.svelte';

  interface Props {
    run: RunOverview;
    report: Overview;
    world?: string;
    detail?: string;
    mayEndEarly?: boolean;
  }
  let { run, report, world, detail, mayEndEarly }: Props = $props();

  const isOpen = $derived(run.status !== 'done' && run.status !== 'cancelled');
  const isPaid = $derived(
    run.arms.some(({ driver }) => driver === 'model') ||
      (run.spec !== null && modelsOf(run.spec).length > 0),
  );
  const id = $derived(run.id);
  const { spent, held } = $derived(run.ledger);
  const projection = live(
    async () => (isOpen && isPaid ? lab.projection(id) : null),
    () => id,
  );

  const ended = $derived(report.scored + report.notScored);
  const causes = $derived(
    Object.entries(report.notScoredBy).map(([cause, n]) => `${n} ${CAUSES[cause]}`),
  );
  const { budgetUsd, budgetTokens } = $derived(
    run.spec ?? { budgetUsd: undefined, budgetTokens: undefined },
  );
  const isPartial = $derived(report.spentTokens === null && spent.tokens > 0);
  const heldText = $derived(
    [
      held.usd > 0 && dollars(held.usd),
      budgetTokens !== undefined && `${compact(held.tokens)} tokens`,
    ]
      .filter(Boolean)
      .join(', '),
  );
</script>

{#snippet figure(label: string, value: string, detail = '')}
  <div>
    <dt class="small muted"><Explained text={label} /></dt>
    <dd>{value} <span class="small muted"><Explained text={detail} /></span></dd>
  </div>
{/snippet}

{#if isOpen}<progress value={report.scored} max={report.planned} aria-label="Episodes scored"
  ></progress>{/if}
<dl>
  {@render figure(
    'Scored',
    whole(report.scored),
    `of ${mayEndEarly ? 'at most ' : ''}${counted(report.planned, 'episode')}`,
  )}
  {@render figure(
    'Not scored',
    whole(report.notScored),
    causes.length > 0 ? `(${causes.join(', ')})` : '',
  )}
  {#if run.status === 'running'}
    {@render figure(
      'Time left',
      ended > 0
        ? `about ${duration((run.activeMs / ended) * (report.planned - ended))}`
        : 'not known yet',
    )}
  {:else if run.activeMs > 0}
    {@render figure('Time taken', duration(run.activeMs))}
  {/if}
  {#if isPaid}
    {@render figure(
      'Spent',
      report.spentTokens === null
        ? spent.usd > 0
          ? `at least ${dollars(spent.usd)}`
          : 'not reported'
        : report.spentUsd === null
          ? 'price unknown'
          : dollars(report.spentUsd),
      budgetUsd === undefined ? '' : `of ${dollars(budgetUsd)}`,
    )}
  {/if}
  {#if held.usd > 0 || (held.tokens > 0 && budgetTokens !== undefined)}
    {@render figure('Held against the cap', heldText, 'for calls with no bill yet')}
  {/if}
  {#if isPaid || report.spentTokens}
    {@render figure(
      'Tokens',
      report.spentTokens === null && !isPartial
        ? 'not reported'
        : `${isPartial ? 'at least ' : ''}${compact(spent.tokens)}`,
      budgetTokens === undefined ? '' : `of ${compact(budgetTokens)}`,
    )}
  {/if}
  {#if projection.value}{@render figure('Expected in all', costRange(projection.value))}{/if}
  {#if world}{@render figure('World', world, detail)}{/if}
</dl>
{#if isPartial}
  <Notice>
    Some replies came without token counts, so the whole spend is unknown, and these figures leave
    those calls out. Their worst case counts against the cap instead.
  </Notice>
{:else if report.spentTokens === null}
  <Notice>
    The server reports no token counts, so the spend is unknown. Each call's worst case counts
    against the cap instead.
  </Notice>
{/if}
{#if run.spec && run.status === 'running'}<ConnectionLimit spec={run.spec} />{/if}
<RetryNotice {run} />

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 2.25rem;
  }

  dd {
    font-weight: 550;
  }

  dd span {
    font-weight: 400;
  }
</style>
