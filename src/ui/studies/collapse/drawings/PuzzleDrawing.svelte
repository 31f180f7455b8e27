<script lang="ts">
  import {
    idsOfType,
    textOf,
    type WorldState,
  } from '../../../../engine/studies/collapse/schema/state';
  import Chip from './Chip.svelte';
  import type { Scene } from './compare';
  import MapFigure from './MapFigure.svelte';
  import Panel from './Panel.svelte';
  import Places from './Places.svelte';

  let { scene }: { scene: Scene } = $props();
  const { truth, belief } = $derived(scene);

  /** Rooms are linked in a line, so they are drawn in one, with the other links as arcs. */
  let available = $state(600);
  const rooms = $derived(idsOfType(truth, 'room'));
  const gap = $derived(
    Math.max(30, Math.min(90, (available - 32) / Math.max(1, rooms.length - 1))),
  );
  const headroom = $derived(rooms.length > 2 ? 56 : 16);
  const points = $derived(
    new Map(rooms.map((id, index) => [id, { x: 16 + index * gap, y: headroom }])),
  );
  const bow = (length: number): number => (length > gap * 1.5 ? Math.min(52, 14 + length / 12) : 0);

  const conditionsOf = (state: WorldState, id: string): string[] => [
    ...new Set(textOf(state, id, 'preconds_str').split(';').filter(Boolean)),
  ];
  const isUnmet = (state: WorldState, id: string, condition: string): boolean =>
    state.blocked_dependencies.some(
      ({ action, missing }) => action === `finish_subgoal(${id})` && missing.includes(condition),
    );
  const isDone = (state: WorldState | null, id: string): boolean =>
    state?.completed_subgoals.includes(id) ?? false;
</script>

{#snippet condition(id: string, name: string)}
  {const unmet = $derived(isUnmet(truth, id, name))}
  {const isKnown = $derived(!belief || conditionsOf(belief, id).includes(name))}
  {const isWrong = $derived(isKnown && belief && isUnmet(belief, id, name) !== unmet)}
  <Chip
    {name}
    detail={unmet || isDone(truth, id) ? '' : '✓ met'}
    standing={isWrong ? 'wrong' : isKnown ? 'right' : 'unknown'}
    note={isWrong ? `believed ${unmet ? 'met' : 'unmet'}` : ''}
  />
{/snippet}

<div bind:clientWidth={available}>
  <MapFigure {scene} {points} {bow} width={32 + gap * (rooms.length - 1)} height={headroom + 16} />
</div>
<Places {scene} places={rooms} />
<h3>Subgoals and their conditions</h3>
<div class="panels">
  {#each idsOfType(truth, 'subgoal') as id (id)}
    {const actual = $derived(conditionsOf(truth, id))}
    <Panel
      title={id}
      tag={isDone(truth, id) ? '✓ finished' : isDone(belief, id) ? 'believed finished' : ''}
    >
      {#each actual as name (name)}{@render condition(id, name)}{/each}
      {#each belief ? conditionsOf(belief, id) : [] as name (name)}
        {#if !actual.includes(name)}<Chip {name} standing="ghost" />{/if}
      {/each}
    </Panel>
  {/each}
</div>
