<!-- @component The belief's accuracy at each step, with invalid actions and probes marked underneath. -->
<script lang="ts">
  import { line, scaleLinear } from 'd3';
  import type { ActEvent } from '../../../../engine/core/schema/events';
  import TableView from '../../../charts/TableView.svelte';
  import { isError } from '../../../screens/episode/marks';
  import { percent } from '../../../wording';

  let { acts, step = $bindable() }: { acts: ActEvent[]; step: number } = $props();

  const [LEFT, RIGHT, TOP, FLOOR] = [40, 6, 8, 118];
  const CROSS = 'm-2.5,-2.5l5,5m0,-5l-5,5';
  const RING = 'm-2.5,0a2.5,2.5 0 1 0 5,0a2.5,2.5 0 1 0 -5,0';
  let width = $state(300);
  const x = $derived(scaleLinear([0, Math.max(1, acts.length)], [LEFT, width - RIGHT]).clamp(true));
  const y = scaleLinear([0, 1], [FLOOR, TOP]);

  const pathOf = (measure: 'accuracy' | 'actionAccuracy'): string | null =>
    line<ActEvent>()
      .defined(({ measures }) => measures[measure] !== undefined)
      .x((_, index) => x(index))
      .y(({ measures }) => y(measures[measure] ?? 0))(acts);
  const marks = (isMarked: (act: ActEvent) => unknown, shape: string): string =>
    acts
      .map((act, index) => (isMarked(act) ? `M${x(index)},${FLOOR + 11.5}${shape}` : ''))
      .join('');
  const crosses = $derived(marks(isError, CROSS));
  const rings = $derived(marks(({ measures }) => measures.probe, RING));

  function seek(event: PointerEvent & { currentTarget: Element }): void {
    if (event.buttons !== 1) return;
    step = Math.round(x.invert(event.clientX - event.currentTarget.getBoundingClientRect().left));
  }
</script>

<div bind:clientWidth={width}>
  <svg
    {width}
    height={FLOOR + 36}
    role="img"
    aria-label="Accuracy of the belief at each step"
    onpointerdown={seek}
    onpointermove={seek}
  >
    {#each [0, 0.5, 1] as share (share)}
      <path class="grid" d="M{LEFT},{y(share)}H{width - RIGHT}" />
      <text x={LEFT - 6} y={y(share) + 4} text-anchor="end">{share * 100}%</text>
    {/each}
    {#each x.ticks(5).filter(Number.isInteger) as tick (tick)}
      <text x={x(tick)} y={FLOOR + 32} text-anchor={tick === acts.length ? 'end' : 'middle'}>
        {tick}
      </text>
    {/each}
    <path class="cursor" d="M{x(step)},{TOP - 6}V{FLOOR + 18}" />
    <path class="needed" d={pathOf('actionAccuracy')} />
    <path class="all" d={pathOf('accuracy')} />
    <path class="invalid" d={crosses} />
    <path class="probe" d={rings} />
  </svg>
</div>
<div class="row small muted key">
  <span><svg width="18" height="8"><path class="all" d="M1,4h16" /></svg> all facts</span>
  <span>
    <svg width="18" height="8"><path class="needed" d="M1,4h16" /></svg> facts the action needs
  </span>
  <span>
    <svg width="8" height="8"><path class="invalid" d="M1,1l6,6m0,-6l-6,6" /></svg> invalid action
  </span>
  {#if rings}
    <span><svg width="8" height="8"><path class="probe" d="M4,4{RING}" /></svg> probe</span>
  {/if}
</div>
<TableView
  title="Accuracy at each step"
  columns={['Step', 'All', 'Needed', 'Valid']}
  rows={() =>
    acts.map(({ measures, feedback }, index) => [
      String(index),
      percent(measures.accuracy),
      percent(measures.actionAccuracy),
      feedback.valid ? 'yes' : measures.probe ? 'no, a probe' : 'no',
    ])}
/>

<style>
  svg[role] {
    display: block;
    fill: var(--muted);
    font-size: 11px;
    cursor: pointer;
    user-select: none;
  }

  path {
    fill: none;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  .grid {
    stroke: var(--line);
  }

  .cursor {
    stroke: var(--ink);
  }

  .all {
    stroke: var(--accent);
    stroke-width: 2.25;
  }

  .needed {
    stroke: var(--muted);
    stroke-dasharray: 2 3;
    stroke-width: 1.25;
  }

  .invalid {
    stroke: var(--fault);
    stroke-width: 1.5;
  }

  .probe {
    stroke: var(--muted);
    stroke-width: 1.25;
  }

  .key {
    gap: 0.125rem 1rem;
  }
</style>
