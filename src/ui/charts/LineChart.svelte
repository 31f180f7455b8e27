<!--
@component Lines labelled at their ends. The whole chart is one link, which leads where its nearest
point does, so that thousands of points cost neither elements nor tab stops.
-->
<script lang="ts">
  import { least } from 'd3';
  import { isPrinted } from '../exports/offscreen';
  import { pointsOf, type Chart } from './chart';
  import { layOut } from './layout';
  import Plot from './Plot.svelte';

  let { chart, height = 300 }: { chart: Chart; height?: number } = $props();

  const isStill = isPrinted();

  const MOVES: Record<string, [number, number]> = {
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
  };
  let width = $state(320);
  let chosen = $state.raw<{ row: number; column: number }>();

  const layout = $derived(layOut(chart, width, height));
  const rows = $derived(
    chart.lines
      .map((line) => pointsOf(line).filter(({ text }) => text))
      .filter((points) => points.length > 0)
      .map((points) => points.sort((a, b) => a.x - b.x)),
  );
  const active = $derived(chosen && rows[chosen.row]?.[chosen.column]);
  const href = $derived((active ?? rows[0]?.[0])?.href);

  function point(event: PointerEvent & { currentTarget: Element }): void {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const candidates = rows.flatMap((points, row) =>
      points.map((candidate, column) => ({ row, column, at: layout.place(candidate) })),
    );
    chosen = least(candidates, ({ at: [x, y] }) =>
      Math.hypot(left + x - event.clientX, top + y - event.clientY),
    );
  }

  function move(event: KeyboardEvent): void {
    const [down, across] = MOVES[event.key] ?? [];
    if (down === undefined || across === undefined) return;
    event.preventDefault();
    const within = (index: number, size = 1): number => Math.max(0, Math.min(size - 1, index));
    const row = within((chosen?.row ?? 0) + down, rows.length);
    chosen = { row, column: within((chosen?.column ?? 0) + across, rows[row]?.length) };
  }
</script>

<div class="chart" bind:clientWidth={width}>
  {#if rows.length > 0 && !isStill}
    <a
      {href}
      onpointermove={point}
      onpointerdown={point}
      onpointerleave={({ pointerType }) => pointerType === 'mouse' && (chosen = undefined)}
      onfocus={() => (chosen ??= { row: 0, column: 0 })}
      onblur={() => (chosen = undefined)}
      onkeydown={move}
    >
      <Plot {chart} {layout} {width} {height} {active} />
    </a>
    <p class={['small readout', { shown: active }]} aria-live="polite">{active?.text}</p>
  {:else}
    <Plot {chart} {layout} {width} {height} />
  {/if}
</div>

<style>
  .chart {
    position: relative;
  }

  a {
    display: block;
    text-decoration: none;
  }

  .readout {
    position: absolute;
    top: calc(100% - 1.25rem);
    left: 50%;
    z-index: 1;
    width: max-content;
    max-width: 100%;
    translate: -50%;
    pointer-events: none;
  }

  .shown {
    padding: 0.25rem 0.625rem;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
  }
</style>
