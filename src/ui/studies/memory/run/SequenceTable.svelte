<!-- @component An arm's episodes: those of one sequence, or those at one position of every sequence. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { ORIGINS, tierOf } from '../../../../engine/core/schema/entry';
  import { counted } from '../../../../engine/core/schema/words';
  import type { MemorySummary } from '../../../../engine/studies/memory/schema/episode';
  import { SCIENCES, targetOf } from '../../../../engine/studies/memory/schema/science';
  import Choices from '../../../parts/Choices.svelte';
  import DriverTag from '../../../parts/DriverTag.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import Term from '../../../parts/Term.svelte';
  import { route, to } from '../../../router.svelte';
  import EpisodePages from '../../../screens/run/EpisodePages.svelte';
  import { describeOutcome } from '../../../wording';
  import { labelled, sounderThan, testedIn, type ShownArm } from '../arms';
  import type { Subject } from '../figures/catalogue';
  import { decimal } from '../wording';
  import KeepMemory from './KeepMemory.svelte';

  interface Props {
    subject: Subject;
    arm: ShownArm;
    sequence: number | 'all';
    position: number | undefined;
    isRunning: boolean;
    /** Goes under the title. */
    children?: Snippet;
  }
  let { subject, arm, sequence, position, isRunning, children }: Props = $props();

  const PAGE = 30;
  const id = $derived(subject.id);
  const index = $derived(arm.index);
  const target = $derived(targetOf(subject.report.world));
  const world = $derived(testedIn(subject.report));
  const filter = $derived({
    arm: index,
    testedIn: world,
    position,
    sequence: sequence === 'all' ? undefined : sequence,
  });
  const labels = $derived(new Map(subject.group.map((other) => [other.index, other.label])));
  const sounder = $derived(sounderThan(arm, labelled(subject.report.arms)));

  const has = (rows: MemorySummary[], field: keyof MemorySummary): boolean =>
    rows.some((row) => row[field] !== null);
  const isWrong = ({ held, truth, task }: MemorySummary): boolean =>
    held !== null && truth !== null && Math.abs(held.mean - truth) > targetOf(task.world).tolerance;
</script>

<EpisodePages {id} {filter} size={PAGE} picked={position?.toString()}>
  {#snippet heading()}
    {#if subject.group.length > 1}
      <Choices
        label="Arms"
        lead="Show or save the memory of"
        options={[...labels.keys()]}
        current={index}
        hrefOf={(other) => route.with({ arm: other })}
        textOf={(other) => labels.get(other) ?? ''}
      />
    {/if}
    <div class="row apart">
      <div class="row">
        <h2>
          {position === undefined ? 'Episodes' : `Episode ${position}`} of
          {sequence === 'all' ? 'every sequence' : `sequence ${sequence + 1}`}
        </h2>
        <DriverTag driver={arm.driver} />
        {#if position !== undefined}
          <a class="small" href={route.with({ position: undefined })}>Show all episodes</a>
        {/if}
      </div>
      {#if sequence !== 'all'}
        <KeepMemory
          {id}
          choice={{ arm: index, sequence, world }}
          hasMemory={arm.memory !== 'none'}
        />
      {/if}
    </div>
    {@render children?.()}
    <p class="small">
      {arm.finding}
      {#if sounder}
        Over the whole run, none of the memories ends wrong less often than
        <a href={route.with({ arm: sounder.index })}>{sounder.label}</a>, so that is a better one to
        save.
      {/if}
      {#if arm.driver === 'simulated' && arm.memory !== 'none'}
        A simulated agent learns only this world's numbers. For lessons in words,
        <a href={to.setup({ preset: 'memory-agents' })}>let a model write the playbook</a>.
      {/if}
    </p>
    {#if arm.held}
      <p class="small muted">
        Values are the {target.title}{target.unit && `, in ${target.unit}`}. {#if arm.error}Those
          marked ≠ are wrong.{/if}
      </p>
    {/if}
  {/snippet}
  {#snippet columns(rows: MemorySummary[])}
    <th>Episode</th>
    {#if sequence === 'all'}<th class="number">Sequence</th>{/if}
    {#if has(rows, 'policy')}<th>Policy</th>{/if}
    {#if has(rows, 'observed')}<th class="number">Observed</th>{/if}
    {#if has(rows, 'reliability')}<th><Explained text="Reliability" /></th>{/if}
    {#if has(rows, 'held')}<th class="number">Held</th>{/if}
    {#if has(rows, 'truth') && has(rows, 'held')}<th class="number">Truth</th>{/if}
    <th class="number">Score</th>
    {#if has(rows, 'baselines')}<th class="number">
        <Explained text="Constant · prior · oracle" />
      </th>{/if}
    <th class="note">Note</th>
  {/snippet}
  {#snippet cells(row: MemorySummary, rows: MemorySummary[])}
    {const { task, outcome, reliability, held, baselines } = $derived(row)}
    <th scope="row">
      <a href={to.episode(id, row.id)}>{row.isPractice ? 'Practice' : 'Episode'} {task.position}</a>
    </th>
    {#if sequence === 'all'}<td class="number">{row.sequence + 1}</td>{/if}
    {#if has(rows, 'policy')}<td>{row.policy ?? '–'}</td>{/if}
    {#if has(rows, 'observed')}<td class="number">{decimal(row.observed)}</td>{/if}
    {#if has(rows, 'reliability')}
      <td class="small">
        {reliability === null ? '' : tierOf(reliability)}
        <span class="muted">{decimal(reliability)}</span>
      </td>
    {/if}
    {#if has(rows, 'held')}
      <td class={['number', { fault: isWrong(row) }]}>
        {isWrong(row) ? '≠ ' : ''}{decimal(held?.mean)}
        {#if held}<span class="small muted">± {decimal(held.sd)}</span>{/if}
      </td>
    {/if}
    {#if has(rows, 'truth') && has(rows, 'held')}<td class="number">{decimal(row.truth)}</td>{/if}
    <td class="number">{decimal(row.score)}</td>
    {#if has(rows, 'baselines')}
      <td class="number small muted">
        {[baselines?.constant, baselines?.prior, baselines?.oracle]
          .map((score) => decimal(score))
          .join(' · ')}
      </td>
    {/if}
    <td class="small note">
      {#if task.seed === null && task.origin !== 'imported' && task.origin !== 'measured'}
        <span class="tag fault"><Term text={task.origin} meaning="{ORIGINS[task.origin]}." /></span>
      {/if}
      {#if !outcome || outcome.status === 'not-scored'}
        {!outcome && isRunning ? 'Playing' : describeOutcome(outcome)}
      {:else if row.rejected !== null}
        <span class="fault">✕ Rejected.</span> {row.rejected}
      {/if}
      {#if task.world !== subject.report.world}
        <span class="muted">
          In {SCIENCES[task.world].title}, of the {targetOf(task.world).title}.
        </span>
      {/if}
      {#if row.lessonsCarried !== undefined}
        <span class="muted">It came with {counted(row.lessonsCarried, 'lesson')} of method.</span>
      {/if}
      {#if row.leftOut > 0}<span class="muted">The cap left out {row.leftOut}.</span>{/if}
    </td>
  {/snippet}
</EpisodePages>

<style>
  .note {
    width: 52%;
    padding-left: 1rem;

    @media (width >= 60rem) {
      white-space: normal;
    }
  }
</style>
