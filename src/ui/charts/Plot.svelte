<!-- @component The picture of a line chart. `LineChart` adds the pointing. -->
<script lang="ts">
  import { strokeOf, type Chart, type Point } from './chart';
  import { ROW_HEIGHT, type Layout } from './layout';

  interface Props {
    chart: Chart;
    layout: Layout;
    width: number;
    height: number;
    active?: Point;
  }
  let { chart, layout, width, height, active }: Props = $props();

  const CROWDED = 120;
  const circle = (r: number): string =>
    `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  const cross = (r: number): string =>
    `m${-r},${-r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`;
  const { left, right, top, floor } = $derived(layout);
</script>

<svg {width} {height} role="img" aria-label={chart.title}>
  <text class="axis" x="0" y={top - 16}>{chart.y.label}</text>
  {#each layout.yTicks as { at, text } (at)}
    <path class="grid" d="M{left},{at}H{right}" />
    <text class="axis" x={left - 6} y={at + 4} text-anchor="end">{text}</text>
  {/each}
  {#each layout.xTicks as { at, text } (at)}
    <path class="grid" d="M{at},{floor}v4" />
    <text class="axis" x={at} y={floor + 17} text-anchor="middle">{text}</text>
  {/each}
  <text class="axis" x={(left + right) / 2} y={height - 5} text-anchor="middle">
    {chart.x.label}
  </text>

  {#each chart.guides ?? [] as { points, isStrong }, index (index)}
    <path class="tolerance" d={layout.band(points)} />
    <path class={['guide', { strong: isStrong }]} d={layout.line(points)} />
  {/each}
  {#each chart.lines as { hue, points, isUnjoined, rings = [], crosses = [] }, index (index)}
    {const { colour, dashes } = $derived(strokeOf(hue))}
    {const size = $derived(points.length > CROWDED ? 0.55 : 1)}
    <g style:--hue={colour}>
      {#if chart.isDotted || points.length === 1}
        <path class="whisker" d={layout.whiskers(points)} />
        <path class="dot" d={layout.marks(points, circle(3))} />
      {:else}
        <path class="band" d={layout.band(points)} />
      {/if}
      <path class="ring" d={layout.marks(rings, circle(2.25 * size))} />
      {#if !isUnjoined}
        <path
          class="line"
          stroke-width={2 * size}
          stroke-dasharray={dashes}
          d={layout.line(points)}
        />
      {/if}
      <path class="cross" stroke-width={2 * size} d={layout.marks(crosses, cross(3.75 * size))} />
    </g>
  {/each}

  {#each layout.labels as { rows, hue, x, y, leader }, index (index)}
    <g style:--hue={hue === undefined ? 'var(--muted)' : strokeOf(hue).colour}>
      <path class="leader" d={leader} />
      {#each rows as text, row (row)}
        <text
          class={['label', { named: hue !== undefined }]}
          {x}
          y={y + 4 + ROW_HEIGHT * (row - (rows.length - 1) / 2)}
        >
          {text}
        </text>
      {/each}
    </g>
  {/each}
  {#if active}<path class="active" d={layout.marks([active], circle(7))} />{/if}
</svg>

<style>
  svg {
    display: block;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }

  path {
    fill: none;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  .axis {
    fill: var(--muted);
  }

  .grid {
    stroke: var(--line);
  }

  .tolerance {
    fill: var(--ink);
    opacity: 0.07;
  }

  .guide {
    stroke: var(--muted);
    stroke-dasharray: 1 3;
  }

  .strong {
    stroke: var(--ink);
    stroke-dasharray: none;
  }

  .line,
  .cross,
  .ring,
  .whisker,
  .leader {
    stroke: var(--hue);
  }

  .ring,
  .whisker,
  .leader {
    opacity: 0.7;
  }

  .band {
    opacity: 0.1;
  }

  .band,
  .dot,
  .label {
    fill: var(--hue);
  }

  .named {
    font-weight: 600;
  }

  .active {
    stroke: var(--ink);
    stroke-width: 1.5;
  }
</style>
