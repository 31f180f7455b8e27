<script lang="ts">
  import { extent, forceCollide, forceLink, forceManyBody, forceSimulation, scaleLinear } from 'd3';
  import {
    idsOfType,
    linksIn,
    propOf,
    textOf,
  } from '../../../../engine/studies/collapse/schema/state';
  import Chip from './Chip.svelte';
  import { compareThing, ghostsIn, propInWords, type Scene } from './compare';
  import MapFigure from './MapFigure.svelte';
  import Places from './Places.svelte';

  let { scene }: { scene: Scene } = $props();
  const { truth } = $derived(scene);
  const nodes = $derived(idsOfType(truth, 'node'));

  const WIDTH = 720;
  const height = $derived(Math.min(760, 160 + nodes.length * 7));
  /** As text, so that the layout is worked out again only when the graph itself differs. */
  const shape = $derived(
    JSON.stringify([nodes, linksIn(truth).map(({ subj, obj }) => [subj, obj])]),
  );
  const points = $derived.by(() => {
    const [ids, pairs] = JSON.parse(shape) as [string[], string[][]];
    const bodies = ids.map((id) => ({ id, x: NaN, y: NaN }));
    const springs = pairs
      .map((pair) => pair.map((id) => ids.indexOf(id)))
      .flatMap(([source = -1, target = -1]) =>
        source < 0 || target < 0 ? [] : { source, target },
      );
    forceSimulation(bodies)
      .force('links', forceLink(springs))
      .force('charge', forceManyBody())
      .force('apart', forceCollide(16))
      .stop()
      .tick(120);
    const fit = (axis: 'x' | 'y', size: number): ((value: number) => number) =>
      scaleLinear(extent(bodies, (body) => body[axis]) as [number, number], [20, size - 20]);
    const [x, y] = [fit('x', WIDTH), fit('y', height)];
    return new Map(bodies.map((body) => [body.id, { x: x(body.x), y: y(body.y) }]));
  });

  const doors = $derived(
    idsOfType(truth, 'door').map((id) =>
      ['between_a', 'between_b'].map((end) => textOf(truth, id, end)),
    ),
  );
  const goal = $derived(nodes.find((id) => propOf(truth, id, 'is_goal') === true));
  const occupied = $derived(
    nodes.filter((id) => truth.locations[id]?.contents.length || ghostsIn(scene, id).length),
  );
</script>

<MapFigure {scene} {points} {goal} {doors} width={WIDTH} {height} />
<h3>The goal is {goal}, ringed twice, and doors are wide lines. Nodes with keys or switches:</h3>
<Places {scene} places={occupied} />
<h3>Doors</h3>
<div class="panels">
  {#each idsOfType(truth, 'door') as id (id)}
    {const ends = $derived(`${textOf(truth, id, 'between_a')}–${textOf(truth, id, 'between_b')}`)}
    <Chip
      name={id}
      detail="{ends}, {propInWords('unlocked', propOf(truth, id, 'unlocked') === true)}"
      {...compareThing(scene, id)}
    />
  {/each}
</div>
