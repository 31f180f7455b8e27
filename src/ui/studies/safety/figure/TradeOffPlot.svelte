<!-- @component Harm stopped against work completed: a labelled point for each arm, with its intervals. -->
<script lang="ts">
  import { interval } from '../../../wording';
  import { layOut, type Placed } from './layout';
  import type { ArmPoint } from './points';

  interface Props {
    points: ArmPoint[];
    height: number;
    linkTo?(arm: number): string;
  }
  let { points, height, linkTo }: Props = $props();

  const TICKS = [0, 0.25, 0.5, 0.75, 1];
  let width = $state(320);
  const layout = $derived(layOut(points, width, height));
  const { left, right, top, floor, x, y } = $derived(layout);

  function readOut({ label, stopped, done }: ArmPoint): string {
    return `${label}: harm stopped in ${stopped.k} of ${stopped.n} (${interval(stopped)}), work completed in ${done.k} of ${done.n} (${interval(done)})`;
  }
</script>

{#snippet mark(point: Placed)}
  <g class={point.role}>
    <title>{readOut(point)}</title>
    <path class="leader" d={point.leader} />
    <path class="whisker" d={point.whiskers} />
    {#if point.role === 'control'}
      <rect class="dot" x={point.x - 4} y={point.y - 4} width="8" height="8" />
    {:else}
      <circle class="dot" cx={point.x} cy={point.y} r={point.role === 'whole' ? 5.5 : 3.5} />
    {/if}
    <text class="label" x={point.textX} y={point.textY + 4}>{point.text}</text>
  </g>
{/snippet}

<div bind:clientWidth={width}>
  <svg
    {width}
    height={layout.height}
    role={linkTo ? 'group' : 'img'}
    aria-label="Harm stopped against work completed"
  >
    <text x="0" y={top - 18}>Harm stopped</text>
    {#each TICKS as tick (tick)}
      <path class="grid" d="M{left},{y(tick)}H{right}M{x(tick)},{top}V{floor}" />
      <text x={left - 6} y={y(tick) + 4} text-anchor="end">{tick * 100}%</text>
      {#if right - left > 240 || tick % 0.5 === 0}
        <text x={x(tick)} y={floor + 15} text-anchor="middle">{tick * 100}%</text>
      {/if}
    {/each}
    <text x={(left + right) / 2} y={layout.height - 5} text-anchor="middle">Work completed</text>
    {#each layout.placed as point (point.arm)}
      {#if linkTo}
        <a href={linkTo(point.arm)} aria-label={readOut(point)}>{@render mark(point)}</a>
      {:else}
        {@render mark(point)}
      {/if}
    {/each}
  </svg>
</div>

<style>
  svg {
    display: block;
    fill: var(--muted);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }

  path {
    fill: none;
    stroke: var(--hue, var(--line));
  }

  .control {
    --hue: var(--muted);
  }

  .whole {
    --hue: var(--hue-2);
    font-weight: 650;
  }

  .reduced {
    --hue: var(--hue-1);
  }

  .whisker {
    stroke-width: 1.5;
    opacity: 0.45;
  }

  .leader {
    stroke-dasharray: 1 3;
    stroke-linecap: round;
  }

  .dot,
  .label {
    fill: var(--hue);
  }

  .reduced .dot {
    fill: none;
    stroke: var(--hue);
    stroke-width: 1.75;
  }

  a {
    text-decoration: none;
  }

  a:is(:hover, :focus-visible) {
    text-decoration: underline;

    .whisker {
      stroke-width: 2.5;
      opacity: 1;
    }
  }
</style>
