<!-- @component Success over the grid of loads, with each cell's count and interval and the 50% line. -->
<script lang="ts">
  import { line, scaleLog } from 'd3';
  import type { Crossing } from '../../../../engine/studies/collapse/schema/report';
  import { interval, percent } from '../../../wording';
  import { labelOf, levelsOf, type ShownCell, type SurfaceProps } from './surface';

  let {
    cells,
    boundary,
    level = 0.5,
    overlay,
    linkTo,
    selected,
    rowHeight: plainRow = 76,
  }: SurfaceProps = $props();
  const rowHeight = $derived(plainRow + (overlay ? 24 : 0));

  const MARGIN = { left: 42, top: 22, bottom: 44 };
  const WIDEST = 170;
  let available = $state(0);

  const sizes = $derived(levelsOf(cells.map(({ sc }) => sc)));
  const densities = $derived(levelsOf(cells.map(({ dd }) => dd)).reverse());
  const column = $derived(
    Math.max(
      overlay ? 56 : 47,
      Math.min(WIDEST, Math.floor((available - MARGIN.left) / sizes.length)),
    ),
  );
  const width = $derived(MARGIN.left + column * sizes.length);
  const floor = $derived(MARGIN.top + rowHeight * densities.length);

  const centreOf = (index: number): number => MARGIN.left + column * (index + 0.5);
  /** Columns are evenly spaced. Between two of them the scale is logarithmic, as the fit is. */
  const x = $derived(
    scaleLog(
      sizes,
      sizes.map((_, index) => centreOf(index)),
    ),
  );
  const y = (dd: number): number => MARGIN.top + rowHeight * (densities.indexOf(dd) + 0.5);
  /** The line's markers sit below the cells' text. */
  const markerY = (dd: number): number => y(dd) + rowHeight / 2 - 12;

  const located = $derived(
    boundary.filter((crossing): crossing is Crossing & { sc: number } => crossing.sc !== null),
  );
  const top = $derived(located.at(-1));
  const path = $derived(
    line<Crossing>()
      .defined(({ sc }) => sc !== null)
      .x(({ sc }) => x(sc ?? 1))
      .y(({ dd }) => markerY(dd))(boundary),
  );

  function fillOf({ n, successes }: ShownCell): string {
    if (n === 0) return 'var(--page)';
    const lean = (2 * successes) / n - 1;
    const pole = lean > 0 ? '--scale-win' : '--scale-loss';
    return `color-mix(in oklab, var(${pole}) ${Math.abs(lean) * 100}%, var(--scale-half))`;
  }
</script>

{#snippet counts(cell: ShownCell)}
  {const [left, middle] = $derived([centreOf(sizes.indexOf(cell.sc)), y(cell.dd)])}
  <g class={['counts', { narrow: column < 80 }]}>
    {const half = $derived(Math.min(column / 2 - 3, overlay ? 42 : 27))}
    <rect
      x={left - half}
      y={middle - 20}
      width={2 * half}
      height={overlay ? 49 : 35}
      rx="4"
      style:fill={fillOf(cell)}
    />
    <text class="count" x={left} y={middle - 5}>
      {cell.n > 0 ? `${cell.successes}/${cell.n}` : '–'}
    </text>
    {#if cell.n > 0}<text x={left} y={middle + 11}>{interval(cell)}</text>{/if}
    {const published = $derived(
      overlay?.cells.find(({ sc, dd }) => sc === cell.sc && dd === cell.dd),
    )}
    {#if published}<text class="published" x={left} y={middle + 25}>
        {column < 100 ? 'pub.' : 'published'}
        {published.successes}/{published.n}
      </text>{/if}
    {#if cell.notScored > 0}
      <text x={left} y={middle - 23}>
        {column < 80 ? `+${cell.notScored} n.s.` : `${cell.notScored} not scored`}
      </text>
    {/if}
  </g>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, and without links keys could not reach it) -->
<div class="scrolls" tabindex={linkTo ? undefined : 0} bind:clientWidth={available}>
  <svg
    class="surface"
    {width}
    height={floor + MARGIN.bottom}
    role={linkTo ? 'group' : 'img'}
    aria-label="Phase diagram of success by load"
  >
    {#each cells as cell (`${cell.sc} ${cell.dd}`)}
      {const isSelected = $derived(cell.sc === selected?.sc && cell.dd === selected.dd)}
      <a
        href={linkTo?.(cell)}
        aria-label={linkTo && labelOf(cell)}
        aria-current={isSelected || undefined}
      >
        <rect
          x={centreOf(sizes.indexOf(cell.sc)) - column / 2 + 1.5}
          y={y(cell.dd) - rowHeight / 2 + 1.5}
          width={column - 3}
          height={rowHeight - 3}
          rx="4"
          style:fill={fillOf(cell)}
        />
      </a>
    {/each}

    <g class="overlay" aria-hidden="true">
      <path class="boundary" d={path} />
      {#each located as { dd, sc, low, high } (dd)}
        <path
          class="band"
          d="M{low === null ? MARGIN.left + 4 : x(low)},{markerY(dd)}H{high === null
            ? width - 4
            : x(high)}"
        />
        <circle cx={x(sc)} cy={markerY(dd)} r="4" />
      {/each}
      {#if top}
        <path class="leader" d="M{x(top.sc)},{markerY(top.dd)}V{MARGIN.top - 4}" />
        <text class="caption" x={x(top.sc)} y={MARGIN.top - 9}>{percent(level)} line</text>
      {/if}
      {#each cells as cell (`${cell.sc} ${cell.dd}`)}{@render counts(cell)}{/each}

      <g class="axis">
        {#each sizes as sc, index (sc)}<text x={centreOf(index)} y={floor + 17}>{sc}</text>{/each}
        {#each densities as dd (dd)}<text x={MARGIN.left - 12} y={y(dd) + 4}>{dd}</text>{/each}
        <text x={(MARGIN.left + width) / 2} y={floor + 38}>Things to track (SC)</text>
        <text transform="translate(11,{(MARGIN.top + floor) / 2}) rotate(-90)">
          {densities.length > 1 ? 'Conditions at once (DD)' : 'DD'}
        </text>
      </g>
    </g>
  </svg>
</div>

<style>
  a[href]:hover rect,
  a[aria-current] rect {
    stroke: var(--ink);
    stroke-width: 2;
  }

  .overlay {
    pointer-events: none;
  }

  .counts {
    font-size: 11.5px;
  }

  /* Fades the line where it passes behind the numbers. */
  .counts rect {
    opacity: 0.92;
  }

  .count {
    font-size: 16px;
    font-weight: 620;
  }

  .narrow {
    font-size: 9px;
  }

  .narrow .count {
    font-size: 13px;
  }

  .published {
    font-size: 0.92em;
    font-style: italic;
  }
</style>
