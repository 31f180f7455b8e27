<script lang="ts">
  import { own } from '../../../../engine/core/schema/json';
  import { tableOfChart, type Chart } from '../../../charts/chart';
  import LineChart from '../../../charts/LineChart.svelte';
  import TableView from '../../../charts/TableView.svelte';
  import { lastSeen, numberOr, type DrawingProps } from '../episode/scene';
  import { decimal } from '../wording';
  import './apparatus.css';

  let { scene, scenes }: DrawingProps = $props();

  const POWERS = { off: 'off', dim: 'low', bright: 'high' };
  const FLAMES = { low: 0.55, high: 1 };
  const KNOB = { off: -50, low: 0, high: 50 };
  const STEAM_FROM = 60;

  const power = $derived(
    String(scene.state.power ?? own(POWERS, String(lastSeen(scene, 'stove_light'))) ?? 'off'),
  );
  const flame = $derived(own(FLAMES, power));
  const temperature = $derived(numberOr(scene.state.temperature));
  const reading = $derived(numberOr(lastSeen(scene, 'measured_temp')));

  const truthsOf = (shown: typeof scenes): { x: number; y: number | null }[] =>
    shown.map(({ state }) => ({ x: numberOr(state.time) ?? 0, y: numberOr(state.temperature) }));
  const readingsOf = ({ trials }: typeof scene): { x: number; y: number }[] =>
    trials.flatMap(({ result }) => {
      const [x, y] = [numberOr(result.time), numberOr(result.measured_temp)];
      return x === null || y === null ? [] : { x, y };
    });

  const chart = $derived.by((): Chart => {
    // The axes hold the whole episode, so that they stay still while it plays.
    const whole = [...truthsOf(scenes), ...readingsOf(scenes.at(-1) ?? scene)];
    const soFar = truthsOf(scenes.slice(0, scenes.indexOf(scene) + 1));
    return {
      title: 'The true temperature over time, with the readings',
      x: { label: 'Seconds', covers: whole.map(({ x }) => x) },
      y: { label: 'Temperature, °C', covers: whole.flatMap(({ y }) => y ?? []) },
      isDotted: true,
      lines: [{ label: 'readings', hue: 2, points: readingsOf(scene), isUnjoined: true }],
      guides: [{ label: 'truth', isStrong: true, points: soFar }],
    };
  });
</script>

<div class="pair">
  <svg
    class="apparatus"
    viewBox="0 0 220 230"
    role="img"
    aria-label="A pot on a stove whose power is {power}"
  >
    {#if (temperature ?? reading ?? 0) > STEAM_FROM}
      <path class="faint" d="M70,52q-6,-8 0,-15t0,-15M92,50q-6,-8 0,-15t0,-15" />
    {/if}
    <path class="liquid" d="M48,82H160V128q0,12 -12,12H60q-12,0 -12,-12Z" />
    <path d="M43,62h5V128q0,12 12,12H148q12,0 12,-12V62h5M48,76H32v9H48M160,76h16v9H160" />
    <text class="value" x="92" y="112">
      {temperature === null ? '?' : `${decimal(temperature, 1)} °C`}
    </text>
    <text x="92" y="128">{temperature === null ? 'not known' : 'truly'}</text>

    <path class="body" d="M139,40V116a6,6 0 1 0 6,0V40Z" />
    <rect class="body" x="112" y="16" width="62" height="26" rx="5" />
    <text x="143" y="33">{reading === null ? '–' : `${decimal(reading, 1)} °C`}</text>
    <text class="name" x="143" y="10">last reading</text>

    {#each flame ? [68, 86, 104, 122, 140] : [] as x (x)}
      <path
        class="hot"
        transform="translate({x},166) scale({flame})"
        d="M0,0c-9,-2 -7,-12 0,-23c7,11 9,21 0,23Z"
      />
    {/each}
    <path d="M44,168v-22h10M164,168v-22h-10" />
    <rect class="body" x="20" y="168" width="168" height="46" rx="6" />
    <g transform="translate(50,191) rotate({own(KNOB, power) ?? 0})">
      <circle r="12" /><path d="M0,0V-12" />
    </g>
    <text x="122" y="195">power {power}</text>
  </svg>
  <div class="stack tight">
    <LineChart {chart} height={240} /><TableView {...tableOfChart(chart)} />
  </div>
</div>

<style>
  .pair {
    display: grid;
    grid-template-columns: 14rem minmax(0, 1fr);
    align-items: center;
    gap: 1rem;

    @media (width < 40rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }

  svg {
    max-width: 14rem;
  }
</style>
