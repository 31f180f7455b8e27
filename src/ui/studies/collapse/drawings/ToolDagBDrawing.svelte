<script lang="ts">
  import { groups } from 'd3';
  import {
    GOAL,
    inputsOf,
    type VariableSource,
  } from '../../../../engine/studies/collapse/schema/bindings';
  import { idsOfType, propOf, textOf } from '../../../../engine/studies/collapse/schema/state';
  import Chip from './Chip.svelte';
  import { compareThing, ghostsIn, type Scene, type Standing } from './compare';
  import Panel from './Panel.svelte';

  let { scene }: { scene: Scene } = $props();
  /** Decoys listed of each type, unless all are asked for. */
  const FEW = 12;
  let isWhole = $state(false);
  const { truth, belief, action } = $derived(scene);

  /** Found backwards from the goal, since names say nothing of the order. */
  const chain = $derived.by(() => {
    const [tools, order] = [idsOfType(truth, 'tool'), [GOAL]];
    for (const consumer of order) {
      order.push(
        ...tools.filter(
          (id) =>
            !order.includes(id) &&
            inputsOf(truth, consumer).some(({ producer }) => producer === id),
        ),
      );
    }
    return order.reverse();
  });

  const variables = $derived(idsOfType(truth, 'variable'));
  const holderOf = ({ type, producer }: VariableSource): string | undefined =>
    variables.find(
      (id) => textOf(truth, id, 'data_type') === type && textOf(truth, id, 'producer') === producer,
    );
  const needed = $derived(chain.flatMap((id) => inputsOf(truth, id).map(holderOf)));
  const decoys = $derived(
    groups(
      variables.filter((id) => !needed.includes(id)),
      (id) => textOf(truth, id, 'data_type'),
    ).sort(),
  );

  const [verb, ...args] = $derived(action.split(/[(),\s]+/).filter(Boolean));
  const [called, ...bound] = $derived(verb === 'finish' ? [GOAL, ...args] : args);

  const isWrong = (id: string): boolean => compareThing(scene, id).standing === 'wrong';
  const tallyOf = (ids: string[]): string =>
    belief ? `${ids.filter(isWrong).length} of ${ids.length} wrong` : String(ids.length);

  /** Those that are believed wrongly matter most. */
  function listed(ids: string[]): string[] {
    if (isWhole || ids.length <= FEW) return ids;
    return [...ids.filter(isWrong), ...ids.filter((id) => !isWrong(id))].slice(0, FEW);
  }

  function standingOf(id: string, slot: string): Standing {
    const believed = belief ? propOf(belief, id, slot) : propOf(truth, id, slot);
    return believed === undefined
      ? 'unknown'
      : believed === propOf(truth, id, slot)
        ? 'right'
        : 'wrong';
  }
</script>

<h3>The chain of calls: each input, and the variable that belongs there</h3>
<div class="panels">
  {#each chain as id, position (id)}
    <Panel title="{position + 1}. {id}" isHere={id === called} tag={id === called ? 'called' : ''}>
      {#each inputsOf(truth, id) as input, index (input.slot)}
        {const [holder, given] = $derived([
          holderOf(input),
          id === called ? bound[index] : undefined,
        ])}
        <Chip
          name={input.type}
          detail="from {input.producer}"
          standing={standingOf(id, input.slot)}
        >
          {#if holder}<Chip name={holder} {...compareThing(scene, holder)} />{:else}<span
              class="muted"
            >
              not made yet
            </span>{/if}
          {#if given && given !== holder}
            <Chip
              name={given}
              standing="wrong"
              note="given instead: {textOf(truth, given, 'data_type') || 'nothing'} from {textOf(
                truth,
                given,
                'producer',
              ) || 'nowhere'}"
            />
          {/if}
        </Chip>
      {/each}
    </Panel>
  {/each}
</div>
<h3>{decoys.length > 0 ? 'Decoys, by type' : 'There are no decoys.'}</h3>
<div class="panels">
  {#each decoys as [type, ids] (type)}
    <Panel title={type} tag={ids.length > FEW ? tallyOf(ids) : ''}>
      {#each listed(ids) as id (id)}<Chip
          name={id}
          detail={textOf(truth, id, 'producer')}
          {...compareThing(scene, id)}
        />{/each}
      {#if !isWhole && ids.length > FEW}<button class="link small" onclick={() => (isWhole = true)}>
          {ids.length - FEW} more
        </button>{/if}
    </Panel>
  {/each}
  {#each ghostsIn(scene, 'inventory') as id (id)}<Chip name={id} standing="ghost" />{/each}
</div>
