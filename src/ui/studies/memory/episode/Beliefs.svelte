<!-- @component Each hidden parameter on its own scale: the truth with its tolerance, and the belief. -->
<script lang="ts">
  import type { Parameter, ScienceId } from '../../../../engine/playbook/schema/parameters';
  import { SCIENCES } from '../../../../engine/studies/memory/schema/science';
  import Explained from '../../../parts/Explained.svelte';
  import { decimal, parameterTitle } from '../wording';
  import LoggedBelief from './LoggedBelief.svelte';
  import type { Scene } from './scene';

  let { world, scene, isImported }: { world: ScienceId; scene: Scene; isImported: boolean } =
    $props();

  const known = $derived(
    Object.entries(SCIENCES[world].parameters).filter(
      ([name]) => name in scene.parameters || scene.belief?.estimates[name],
    ),
  );

  function along(value: number, { range: [low, high] }: Parameter): string {
    return `${100 * Math.max(0, Math.min(1, (value - low) / (high - low)))}%`;
  }
</script>

<div>
  {#each known as [name, parameter] (name)}
    {const [truth, guess] = $derived([scene.parameters[name], scene.belief?.estimates[name]])}
    {const { tolerance, range } = $derived(parameter)}
    {const isWrong = $derived(
      guess &&
        truth !== undefined &&
        guess.sd <= tolerance &&
        Math.abs(guess.mean - truth) > Math.max(tolerance, 2 * guess.sd),
    )}
    {const at = (value: number): string => along(value, parameter)}
    <div class="parameter small">
      <span>{parameterTitle(parameter)}</span>
      <svg height="20" aria-hidden="true">
        <line class="scale" x1="0" x2="100%" y1="10" y2="10" />
        {#if truth !== undefined}
          <line
            class="near"
            x1={at(truth - tolerance)}
            x2={at(truth + tolerance)}
            y1="10"
            y2="10"
          />
          <line class="truth" x1={at(truth)} x2={at(truth)} y1="1" y2="19" />
        {/if}
        {#if guess}
          {const { mean, sd } = $derived(guess)}
          <g class={['belief', { wrong: isWrong }]}>
            <line x1={at(mean - 2 * sd)} x2={at(mean + 2 * sd)} y1="10" y2="10" />
            <circle cx={at(mean)} cy="10" r="3" />
          </g>
        {/if}
        <title>From {range[0]} to {range[1]}</title>
      </svg>
      <span class="number">
        <span class={{ fault: isWrong }}>
          {guess ? `${decimal(guess.mean)} ± ${decimal(guess.sd)}` : 'no belief'}
        </span>
        <span class="muted">
          {truth === undefined ? '' : `${isWrong ? '≠' : '·'} truth ${decimal(truth)}`}
        </span>
      </span>
    </div>
  {/each}
</div>
<p class="small muted">
  {#if scene.belief}
    {#if known.length > 0}The dot is the belief, with two standard deviations either way.{/if}
    {#if Object.keys(scene.parameters).length > 0}
      The upright line is the truth, with its tolerance, and ≠ marks a belief that is sure and
      wrong.
    {/if}
    {#if scene.belief.surprisal !== null}
      <span class="surprisal">
        <Explained text="Surprisal of the latest result: {decimal(scene.belief.surprisal)} nats." />
      </span>
    {/if}
  {:else if isImported}
    The log holds no belief up to this step.
  {:else}
    The agent stated no belief in numbers.
  {/if}
</p>
{#if scene.belief?.logged}<LoggedBelief logged={scene.belief.logged} />{/if}

<style>
  .parameter {
    display: grid;
    grid-template-columns: minmax(0, 5fr) minmax(0, 3fr) 10rem;
    align-items: center;
    gap: 0 1rem;
    padding-block: 0.3rem;
    border-top: 1px solid var(--line);
    font-variant-numeric: tabular-nums;

    @media (width < 40rem) {
      grid-template-columns: minmax(0, 1fr) 10rem;

      > :first-child {
        grid-column: span 2;
      }
    }
  }

  svg {
    width: 100%;
    overflow: visible;
  }

  .scale {
    stroke: var(--line-strong);
  }

  .near {
    opacity: 0.1;
    stroke: var(--ink);
    stroke-width: 14;
  }

  .truth {
    stroke: var(--ink);
    stroke-width: 1.5;
  }

  .belief {
    fill: var(--accent);
    stroke: var(--accent);
    stroke-width: 2;
  }

  .wrong {
    fill: var(--surface);
    stroke: var(--fault);
  }

  .surprisal {
    display: block;
    color: var(--ink);
  }
</style>
