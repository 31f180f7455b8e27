<!-- @component Outcomes at scattered loads, as an adaptive search leaves them, with the fitted boundary. -->
<script lang="ts">
  import { line, scaleLog } from 'd3';
  import type { Crossing } from '../../../../engine/studies/collapse/schema/report';
  import { percent } from '../../../wording';
  import type { Mark, Side } from '../placing';
  import { labelOf, levelsOf, type SurfaceProps } from './surface';

  let {
    cells,
    boundary,
    level = 0.5,
    linkTo,
    selected,
    rowHeight = 76,
    marks = [],
  }: SurfaceProps & { marks?: (Mark & { side: Side })[] } = $props();

  const MARGIN = { left: 42, right: 16, top: 22, bottom: 44 };
  let width = $state(600);

  const sizes = $derived(
    levelsOf([
      ...[...cells, ...marks].map(({ sc }) => sc),
      ...boundary.flatMap(({ sc, low, high }) => [sc, low, high].flatMap((end) => end ?? [])),
    ]),
  );
  const densities = $derived(
    levelsOf([...cells, ...marks, ...boundary].map(({ dd }) => dd)).reverse(),
  );
  const floor = $derived(MARGIN.top + rowHeight * densities.length);
  const x = $derived(
    scaleLog(
      [(sizes[0] ?? 5) / 1.05, (sizes.at(-1) ?? 40) * 1.05],
      [MARGIN.left, width - MARGIN.right],
    ),
  );
  const y = (dd: number): number => MARGIN.top + rowHeight * (densities.indexOf(dd) + 0.5);
  const radiusOf = (count: number): number => Math.min(11, 3.5 * Math.sqrt(count));
  const isCrowded = $derived(x(10) - x(7) < 32);
  const ticks = $derived(
    x.ticks().filter((tick) => (isCrowded ? /^[125]0*$/ : /^[12357]0*$/).test(String(tick))),
  );

  const top = $derived(boundary.findLast(({ sc }) => sc !== null));
  const path = $derived(
    line<Crossing>()
      .defined(({ sc }) => sc !== null)
      .x(({ sc }) => x(sc ?? 1))
      .y(({ dd }) => y(dd))(boundary),
  );
</script>

<div bind:clientWidth={width}>
  <svg
    class="surface"
    {width}
    height={floor + MARGIN.bottom}
    role={linkTo ? 'group' : 'img'}
    aria-label={marks.length > 0
      ? 'Loads of the traces, and the boundary'
      : 'Successes and failures by load'}
  >
    <g aria-hidden="true">
      {#each densities as dd (dd)}
        <path class="rule" d="M{MARGIN.left},{y(dd)}H{width - MARGIN.right}" />
        <text class="axis" x={MARGIN.left - 12} y={y(dd) + 4}>{dd}</text>
      {/each}
      {#each ticks as sc (sc)}
        <path class="rule" d="M{x(sc)},{MARGIN.top}V{floor}" />
        <text class="axis" x={x(sc)} y={floor + 17}>{sc}</text>
      {/each}
      <text class="axis" x={(MARGIN.left + width) / 2} y={floor + 38}>Things to track (SC)</text>
      <text class="axis" transform="translate(11,{(MARGIN.top + floor) / 2}) rotate(-90)">
        {densities.length > 1 ? 'Conditions at once (DD)' : 'DD'}
      </text>
      {#each marks as { sc, dd, n, side } (`${sc} ${dd}`)}
        {const height = $derived(Math.min(rowHeight / 2 - 2, 4 + 3 * Math.sqrt(n)))}
        <rect
          class={side}
          x={x(sc) - 2}
          y={y(dd) - { within: height, beyond: 0, unsure: height / 2 }[side]}
          width="4"
          {height}
        />
      {/each}
      <path class="boundary" d={path} />
      {#each boundary as { dd, sc, low, high } (dd)}
        {#if sc !== null}
          <path
            class="band"
            d="M{low === null ? MARGIN.left : x(low)},{y(dd)}H{high === null
              ? width - MARGIN.right
              : x(high)}"
          />
          <circle cx={x(sc)} cy={y(dd)} r="3" />
        {/if}
      {/each}
      {#if top?.sc}
        <path class="leader" d="M{x(top.sc)},{y(top.dd)}V{MARGIN.top - 4}" />
        <text class="caption" x={x(top.sc)} y={MARGIN.top - 9}>{percent(level)} line</text>
      {/if}
    </g>
    {#each cells as cell (`${cell.sc} ${cell.dd}`)}
      {const [won, lost] = $derived([radiusOf(cell.successes), radiusOf(cell.n - cell.successes)])}
      {const isSelected = $derived(cell.sc === selected?.sc && cell.dd === selected.dd)}
      <a
        href={linkTo?.(cell)}
        aria-label={linkTo && labelOf(cell)}
        aria-current={isSelected || undefined}
      >
        <g transform="translate({x(cell.sc)},{y(cell.dd)})">
          {#if cell.notScored > 0}<path class="unscored" d="M-4,-4l8,8m0,-8l-8,8" />{/if}
          <circle class="won" cy="-17" r={won} />
          {#if lost > 0}<path
              class="lost"
              d="M0,{17 - lost}l{lost},{lost}l{-lost},{lost}l{-lost},{-lost}z"
            />{/if}
        </g>
      </a>
    {/each}
  </svg>
</div>

<style>
  .rule {
    stroke: var(--line);
  }

  .within {
    fill: var(--accent);
  }

  .beyond {
    fill: var(--fault);
  }

  .unsure {
    fill: var(--line-strong);
  }

  .won {
    fill: var(--scale-win);
    stroke: var(--accent);
  }

  .unscored {
    stroke: var(--ink);
    stroke-width: 1.5;
  }

  svg .lost {
    fill: var(--scale-loss);
    stroke: var(--fault);
  }

  a[href]:hover g > *,
  a[aria-current] g > * {
    stroke: var(--ink);
    stroke-width: 2;
  }
</style>
