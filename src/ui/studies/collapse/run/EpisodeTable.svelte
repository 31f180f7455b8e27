<script lang="ts">
  import type { ArmInfo } from '../../../../engine/schema/run';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import DriverTag from '../../../parts/DriverTag.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { route, to } from '../../../router.svelte';
  import { describeOutcome, percent, whole } from '../../../wording';

  interface Props {
    id: string;
    arm: number;
    driver: ArmInfo['driver'];
    cell?: { sc: number; dd: number };
    isRunning: boolean;
  }
  let { id, arm, driver, cell, isRunning }: Props = $props();

  const PAGE = 10;
  let offset = $state(0);
  const page = live(
    () => lab.episodePage(id, { arm, ...cell }, offset, PAGE),
    () => id,
  );
  const { rows, total } = $derived(page.value ?? { rows: [], total: 0 });
  const isLoaded = $derived(page.value !== undefined);

  function reveal(section: HTMLElement): void {
    if (cell && isLoaded) section.scrollIntoView({ block: 'nearest' });
  }
</script>

<section class="card stack tight" {@attach reveal}>
  <div class="row apart">
    <div class="row">
      <h2>{cell ? `Episodes at SC ${cell.sc}, DD ${cell.dd}` : 'Episodes'}</h2>
      <DriverTag {driver} />
    </div>
    {#if cell}<a class="small" href={route.with({ sc: undefined, dd: undefined })}>
        Show all cells
      </a>{/if}
  </div>
  <Problem error={page.error} />
  {#if total > 0}
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            <th>Episode</th><th>Outcome</th>
            {#each ['SC', 'DD', 'Seed', 'Steps', 'Plan', 'Accuracy'] as name (name)}<th
                class="number"
              >
                {name}
              </th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each rows as { id: number, task, outcome, steps, maxSteps, planLength, accuracy } (number)}
            <tr>
              <th scope="row"><a href={to.episode(id, number)}>Episode {number}</a></th>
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
              <td class="number">{percent(accuracy)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    {#if total > PAGE}
      <div class="row apart">
        <span class="small muted">
          {offset + 1}–{Math.min(total, offset + PAGE)} of {whole(total)}
        </span>
        <div class="row">
          <button disabled={offset === 0} onclick={() => (offset -= PAGE)}>Previous</button>
          <button disabled={offset + PAGE >= total} onclick={() => (offset += PAGE)}>Next</button>
        </div>
      </div>
    {/if}
  {:else if isLoaded}
    <p class="muted">No episode has begun here.</p>
  {/if}
</section>

<style>
  table {
    white-space: nowrap;
  }
</style>
