<script lang="ts">
  import { isObject } from '../../../../engine/core/schema/json';
  import { HEATS } from '../../../../engine/playbook/schema/parameters';
  import { lastSeen, numberOr, type DrawingProps } from '../episode/scene';
  import './apparatus.css';

  let { scene }: DrawingProps = $props();

  const COMPOUNDS = ['A', 'B', 'C', 'D'];
  const BURST =
    'M0,-34l8,17l19,-10l-7,19l20,6l-19,8l8,18l-20,-8l-9,16l-7,-17l-21,8l9,-18l-19,-8l19,-6l-7,-19l19,10Z';

  const heat = $derived(String(scene.state.heat ?? lastSeen(scene, 'temperature') ?? 'medium'));
  const level = $derived(HEATS.findIndex((name) => name === heat));
  const reaction = $derived(lastSeen(scene, 'reaction'));
  const outcome = $derived(lastSeen(scene, 'outcome'));
  const result = $derived(outcome === 'explode' ? 'exploded' : `gave ${outcome}`);

  function countOf(compound: string): number {
    const [stock, seen] = [scene.state.stock, lastSeen(scene, 'available_compounds')];
    if (isObject(stock)) return numberOr(stock[compound]) ?? 0;
    return Array.isArray(seen) ? seen.filter((name) => name === compound).length : 0;
  }
  const stock = $derived(COMPOUNDS.map((name) => ({ name, count: countOf(name) })));
</script>

<svg
  class="apparatus"
  viewBox="0 0 410 190"
  role="img"
  aria-label="A tile at {heat} heat. In stock: {stock
    .map(({ name, count }) => `${count} ${name}`)
    .join(', ')}"
>
  {#each stock as { name, count }, place (name)}
    <g transform="translate({26 + place * 46},124)" class={{ faint: count === 0 }}>
      {#if count > 0}<path class="liquid" d="M-11,-26H11L18,-5q1,5 -4,5H-14q-5,0 -4,-5Z" />{/if}
      <path d="M-8,-62H8M-5,-62V-43L-18,-5q-1,5 4,5H14q5,0 4,-5L5,-43V-62" />
      <text class={count > 0 ? 'value' : 'name'} y="-7">{name}</text>
      <text class={{ name: count === 0 }} y="20">× {count}</text>
    </g>
  {/each}
  <path d="M2,125H188" />
  <text class="name" x="95" y="180">stock</text>

  <text class="name" x="312" y="14">last reaction</text>
  <text class="value" x="312" y="33">
    {reaction === undefined ? 'none yet' : `${reaction} ${result}`}
  </text>
  {#if outcome === 'explode'}
    <path class="hot" transform="translate(312,76)" d={BURST} />
  {:else if outcome !== undefined && outcome !== 'nothing'}
    <path class="liquid" d="M275,90H349q-7,22 -37,22t-37,-22Z" />
    <text class="value" x="312" y="107">{outcome}</text>
  {/if}
  <path d="M270,80q6,32 42,32t42,-32" />
  <rect class="body" x="236" y="113" width="152" height="12" rx="3" />
  {#each HEATS as name, place (name)}
    <path
      class={place <= level ? 'hot' : 'faint'}
      transform="translate({286 + place * 26},158)"
      d="M0,0c-10,-2 -8,-13 0,-26c8,13 10,24 0,26Z"
    />
  {/each}
  <text class="name" x="312" y="180">tile at {heat} heat</text>
</svg>

<style>
  svg {
    max-width: 32rem;
  }
</style>
