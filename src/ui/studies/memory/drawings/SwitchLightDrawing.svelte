<script lang="ts">
  import { lastSeen, type DrawingProps } from '../episode/scene';
  import './apparatus.css';

  let { scene }: DrawingProps = $props();

  const RAYS = [-150, -120, -90, -60, -30];
  const seenLit = $derived(lastSeen(scene, 'light_on'));
  const isOn = $derived(scene.state.switchOn ?? lastSeen(scene, 'switch_position') === 'on');
  const { stuck } = $derived(scene.state);
  const lit = $derived(scene.state.lit ?? seenLit);
  const { inverted } = $derived(scene.parameters);

  const either = (value: unknown, yes: string, no: string): string =>
    value === undefined ? 'not known' : value ? yes : no;
  const parts = $derived([
    { x: 62, name: 'switch', value: isOn ? 'on' : 'off' },
    { x: 166, name: 'wiring', value: either(inverted, 'inverted', 'normal') },
    { x: 268, name: 'relay', value: either(stuck, 'stuck', 'free') },
    { x: 362, name: 'lamp', value: either(lit, 'lit', 'dark') },
  ]);
</script>

<svg
  class="apparatus"
  viewBox="0 0 410 170"
  role="img"
  aria-label="A circuit: {parts.map(({ name, value }) => `${name} ${value}`).join(', ')}"
>
  <path d="M40,60H14V82M14,92V118H362V82M196,60H238M298,60H340" />
  <path d="M3,82H25M8,92H20" />

  <path d="M84,45H136M84,75H136" />
  <path stroke-width="3" d="M40,60L82,{isOn ? 46 : 74}" />
  {#each [[40, 60], [84, 45], [84, 75]] as [cx, cy] (cy)}
    <circle class="body" {cx} {cy} r="3.5" />
  {/each}
  <text class="name" x="106" y="39">on</text>
  <text class="name" x="106" y="90">off</text>

  <rect class="body faint" x="136" y="30" width="60" height="60" rx="6" />
  {#if inverted === undefined}
    <path class="unknown" d="M136,45C170,45 166,60 196,60M136,75C170,75 166,60 196,60" />
  {:else}
    <path d={inverted ? 'M136,75C170,75 166,60 196,60' : 'M136,45C170,45 166,60 196,60'} />
    <path d="M136,{inverted ? 45 : 75}h14m0,-4v8" />
  {/if}

  <rect class={stuck ? 'hot' : 'body faint'} x="238" y="30" width="60" height="60" rx="6" />
  <path d="M238,60h12M286,60h12M252,80q4,-12 8,0q4,-12 8,0q4,-12 8,0q4,-12 8,0" />
  <path
    class={{ unknown: stuck === undefined }}
    stroke-width={stuck === undefined ? 1.5 : 3}
    d="M250,60L{stuck ? '281,41' : '286,60'}"
  />

  <circle class={lit ? 'hot' : 'body'} cx="362" cy="60" r="22" />
  <path d="M340,60h9l4,-9l6,14l6,-14l4,9l-7,12V82" />
  {#each lit ? RAYS : [] as angle (angle)}
    <path class="hot" transform="translate(362,60) rotate({angle})" d="M28,0h9" />
  {/each}

  {#each parts as { x, name, value } (name)}
    <text class="name" {x} y="142">{name}</text>
    <text class="value" {x} y="161">{value}</text>
  {/each}
</svg>
<p class="small muted">
  {seenLit === undefined
    ? 'The agent has not yet seen the lamp.'
    : `The agent last saw the lamp ${seenLit ? 'lit' : 'dark'}.`}
  {lastSeen(scene, 'hint') ?? ''}
</p>

<style>
  svg {
    max-width: 32rem;
  }

  p {
    text-align: center;
  }
</style>
