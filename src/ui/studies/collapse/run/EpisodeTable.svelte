<script lang="ts">
  import type { ArmInfo } from '../../../../engine/run/schema/run';
  import type { CollapseSummary } from '../../../../engine/studies/collapse/schema/episode';
  import DriverTag from '../../../parts/DriverTag.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import { route, to } from '../../../router.svelte';
  import EpisodePages from '../../../screens/run/EpisodePages.svelte';
  import { describeOutcome, percent } from '../../../wording';

  interface Props {
    id: string;
    arm: number;
    driver: ArmInfo['driver'];
    cell?: { sc: number; dd: number };
    isRunning: boolean;
  }
  let { id, arm, driver, cell, isRunning }: Props = $props();

  const NUMBERS = ['SC', 'DD', 'Seed', 'Steps', 'Plan'];
  const hasBeliefs = (rows: CollapseSummary[]): boolean =>
    rows.some(({ accuracy }) => accuracy !== null);
</script>

<EpisodePages
  {id}
  filter={{ arm, ...cell }}
  size={10}
  failuresFirst={!isRunning}
  picked={cell && `${cell.sc} ${cell.dd}`}
>
  {#snippet heading()}
    <div class="row apart">
      <div class="row">
        <h2>{cell ? `Episodes at SC ${cell.sc}, DD ${cell.dd}` : 'Episodes'}</h2>
        <DriverTag {driver} />
      </div>
      {#if cell}
        <a class="small" href={route.with({ sc: undefined, dd: undefined })}>Show all cells</a>
      {/if}
    </div>
  {/snippet}
  {#snippet columns(rows: CollapseSummary[])}
    <th>Episode</th><th>Outcome</th>
    {#each NUMBERS as name (name)}<th class="number"><Explained text={name} /></th>{/each}
    {#if hasBeliefs(rows)}<th class="number"><Explained text="Accuracy" /></th>{/if}
  {/snippet}
  {#snippet cells(summary: CollapseSummary, rows: CollapseSummary[])}
    {const { task, outcome, steps, maxSteps, planLength, accuracy } = $derived(summary)}
    <th scope="row">
      <a href={to.episode(id, summary.id)}>
        Episode {summary.id}
      </a>{#if summary.isPractice}&ensp;<span class="tag">practice</span>{/if}
    </th>
    <td class={{ fault: outcome?.status === 'failure' }}>
      {!outcome && isRunning ? 'Playing' : describeOutcome(outcome)}
    </td>
    <td class="number">{task.sc}</td>
    <td class="number">{task.dd}</td>
    <td class="number">{task.seed ?? '–'}</td>
    <td class="number">
      {maxSteps === null && steps === 0 ? '–' : steps}
      {#if maxSteps}<span class="muted">of {maxSteps}</span>{/if}
    </td>
    <td class="number">{planLength ?? '–'}</td>
    {#if hasBeliefs(rows)}<td class="number">{percent(accuracy)}</td>{/if}
  {/snippet}
</EpisodePages>
