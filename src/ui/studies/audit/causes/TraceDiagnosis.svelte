<!-- @component What is known of why one trace failed, and the user's own word on it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { BASES, type Difference } from '../../../../engine/studies/audit/schema/diagnosis';
  import type { TraceRow } from '../../../../engine/studies/audit/schema/report';
  import type { TraceMark } from '../../../../engine/traces/schema/additions';
  import { lab } from '../../../../workers/client';
  import { Attempt } from '../../../async.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { to } from '../../../router.svelte';
  import { placeOf } from '../review/answers';
  import DifferenceItem from './DifferenceItem.svelte';

  interface Props {
    id: string;
    row: Pick<
      TraceRow,
      'trace' | 'name' | 'calls' | 'diagnosis' | 'modelDiagnoses' | 'label' | 'dismissed'
    >;
    /** Picks the differences to show. */
    only?(difference: Difference): boolean;
    heading: Snippet;
  }
  let { id, row, only = () => true, heading }: Props = $props();
  const { trace, name, calls, diagnosis, modelDiagnoses, label, dismissed } = $derived(row);

  const AT_FIRST = 6;
  const marking = new Attempt();
  const mark = (change: TraceMark): Promise<void> =>
    marking.run(() => lab.markTrace(id, trace, change));
  let isWhole = $state(false);
  const all = $derived(diagnosis?.differences ?? []);
  const listed = $derived(isWhole ? all : all.filter(only).slice(0, AT_FIRST));
</script>

<section class="card stack" aria-label="Diagnosis of {name}">
  <div class="row apart">
    <div class="row">
      {@render heading()}
      {#if dismissed}<span class="tag">dismissed</span>{/if}
    </div>
    <div class="row small">
      <input
        aria-label="Your label for {name}"
        placeholder="Add a label"
        maxlength="100"
        value={label}
        onchange={({ currentTarget }) => mark({ label: currentTarget.value })}
      />
      {#if diagnosis}
        <button class="compact" onclick={() => mark({ dismissed: !dismissed })}>
          {dismissed ? 'Count it again' : 'Dismiss'}
        </button>
      {/if}
    </div>
  </div>
  <Problem error={marking.error} />
  {#each listed as difference, place (place)}
    <DifferenceItem {difference} href={to.trace(id, trace, { step: difference.step ?? calls })} />
  {/each}
  {#each modelDiagnoses as answer (answer.run)}
    {const { model, run, episode, message, quote, reason } = $derived(answer)}
    <div class="stack tight small">
      <p><a class="tag" href={to.episode(run, episode)}>{model}</a> {reason}</p>
      {#if message !== null}
        <p class="muted">
          <a href={to.trace(id, trace, placeOf(answer))}>Message {message}</a>: <q>{quote}</q>
        </p>
      {/if}
    </div>
  {/each}
  {#if diagnosis}
    {const { basis, against, unmet } = $derived(diagnosis)}
    <div class="stack tight small muted">
      {#if unmet.length > 0}<p>The log's grader says: {unmet.join(' ')}</p>{/if}
      <p>
        {#if all.length === 0}Nothing that was checked explains this failure.{/if}
        Compared with {#if against === undefined}{BASES[basis]}{:else}<a
            href={to.trace(id, against)}
          >
            {BASES[basis]}
          </a>{/if}.
        {#if listed.length < all.length}
          <button class="link" onclick={() => (isWhole = true)}>
            Show all {all.length} differences
          </button>
        {/if}
      </p>
    </div>
  {/if}
</section>

<style>
  section {
    overflow-wrap: anywhere;
  }

  .row input {
    width: 10rem;
    height: 1.625rem;
    font-size: inherit;
  }
</style>
