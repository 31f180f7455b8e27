<!-- @component Places and their links, true and believed. -->
<script lang="ts">
  import { sorted } from '../../../../engine/core/schema/json';
  import {
    linksIn,
    positionIn,
    type WorldState,
  } from '../../../../engine/studies/collapse/schema/state';
  import type { Scene, Standing } from './compare';

  interface Props {
    scene: Scene;
    points: Map<string, { x: number; y: number }>;
    width: number;
    height: number;
    /** How far a link of this length bows upwards. */
    bow?: (length: number) => number;
    goal?: string;
    doors?: string[][];
  }
  let { scene, points, width, height, bow = () => 0, goal, doors = [] }: Props = $props();

  const pairsOf = (state: WorldState): Set<string> =>
    new Set(linksIn(state).map(({ subj, obj }) => sorted([subj, obj]).join('\n')));

  const links = $derived.by(() => {
    const [actual, believed] = [pairsOf(scene.truth), pairsOf(scene.belief ?? scene.truth)];
    return [...new Set([...actual, ...believed])].flatMap((pair) => {
      const [a, b] = pair.split('\n').map((id) => points.get(id));
      if (!a || !b) return [];
      const standing: Standing = !actual.has(pair)
        ? 'wrong'
        : believed.has(pair)
          ? 'right'
          : 'unknown';
      const lift = bow(Math.abs(a.x - b.x));
      return {
        pair,
        standing,
        d: `M${a.x},${a.y}Q${(a.x + b.x) / 2},${(a.y + b.y) / 2 - 2 * lift} ${b.x},${b.y}`,
      };
    });
  });
  const here = $derived(positionIn(scene.truth));
  const believedHere = $derived(scene.belief && positionIn(scene.belief));
</script>

<svg
  viewBox="0 0 {width} {height}"
  style:max-width="{width}px"
  role="img"
  aria-label="Map. The agent is at {here}."
>
  {#each doors as ends (ends)}
    <polyline
      points={ends
        .flatMap((id) => points.get(id) ?? [])
        .map(({ x, y }) => `${x},${y}`)
        .join(' ')}
    />
  {/each}
  {#each links as { pair, standing, d } (pair)}<path class={standing} {d} />{/each}
  {#each points as [id, { x, y }] (id)}
    <g
      transform="translate({x},{y})"
      class={{ here: id === here, mistaken: id === believedHere && id !== here }}
    >
      {#if id === goal}<circle r="16" />{/if}
      <circle r="12" />
      <text y="4">{id.replace(/^\D+/, '')}</text>
    </g>
  {/each}
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    margin: 0 auto;
    fill: var(--ink);
    font-size: 11px;
    text-anchor: middle;
  }

  path {
    fill: none;
    stroke: var(--muted);
    stroke-width: 1.5;
  }

  polyline {
    stroke: var(--line);
    stroke-width: 7;
  }

  .unknown {
    stroke: var(--line-strong);
    stroke-dasharray: 5 4;
  }

  .wrong {
    stroke: var(--fault);
    stroke-dasharray: 0.5 5;
    stroke-linecap: round;
    stroke-width: 2.5;
  }

  circle {
    fill: var(--surface);
    stroke: var(--muted);
  }

  .here circle {
    fill: var(--accent);
    stroke: var(--accent);
  }

  .here text {
    fill: var(--on-accent);
    font-weight: 650;
  }

  .mistaken circle {
    stroke: var(--fault);
    stroke-dasharray: 2 2;
    stroke-width: 2.5;
  }
</style>
