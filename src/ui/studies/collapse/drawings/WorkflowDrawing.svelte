<script lang="ts">
  import { groups } from 'd3';
  import { Matcher } from '../../../../engine/studies/collapse/schema/matching';
  import {
    CALLS,
    entityOfRecord,
    entityOfWant,
    recordsIn,
    REQUEST,
    wantsBehind,
    wantsIn,
  } from '../../../../engine/studies/collapse/schema/requests';
  import { idsOfType, textOf } from '../../../../engine/studies/collapse/schema/state';
  import Chip from './Chip.svelte';
  import { compareThing, type Scene } from './compare';
  import Panel from './Panel.svelte';

  const MOST_SHOWN = 200;

  let { scene }: { scene: Scene } = $props();
  const { truth, action } = $derived(scene);

  const key = $derived(new Matcher(truth));
  const meant = $derived(wantsIn(truth).map(key.idOf));
  const [verb, ...words] = $derived(action.match(/[\w-]+/g) ?? []);
  /** Arguments may be JSON, in which only ids name records. */
  const named = $derived(
    words.filter((word) => !action.includes('({') || entityOfRecord(truth, word)),
  );
  const lookAlikes = $derived(
    groups(
      recordsIn(truth).filter((id) => !meant.includes(id)),
      (id) => entityOfRecord(truth, id) ?? '',
    ),
  );
  const detailOf = (id: string): string =>
    Object.values(truth.objects[id]?.props ?? {})
      .filter((value) => typeof value !== 'object')
      .join(', ');
</script>

<h3>The requests: each description, and the record that it means</h3>
{#each idsOfType(truth, REQUEST) as request (request)}
  {const tool = $derived(textOf(truth, request, CALLS))}
  <Panel
    title={tool}
    isHere={tool === verb}
    tag={truth.completed_subgoals.includes(request) ? 'done' : tool === verb ? 'called' : ''}
  >
    <div class="panels">
      {#each wantsBehind(truth, request) as want (want)}
        {const id = $derived(key.idOf(want) ?? '')}
        <Chip
          name={entityOfWant(truth, want) ?? ''}
          detail={textOf(truth, want, 'id') ? 'given by id' : 'described'}
          {...compareThing(scene, want)}
        >
          <Chip name={id} detail={detailOf(id)} {...compareThing(scene, id)} />
        </Chip>
      {/each}
      {#each tool === verb ? new Set(named.filter((id) => !meant.includes(id))) : [] as id (id)}
        <Chip name={id} detail={detailOf(id)} standing="wrong" note="given instead" />
      {/each}
    </div>
  </Panel>
{/each}
<h3>{lookAlikes.length > 0 ? 'Look-alikes, by entity' : 'There are no look-alikes.'}</h3>
{#each lookAlikes as [entity, ids] (entity)}
  <Panel title={entity} tag={ids.length > MOST_SHOWN ? `${MOST_SHOWN} of ${ids.length}` : ''}>
    <div class="panels">
      {#each ids.slice(0, MOST_SHOWN) as id (id)}<Chip
          name={id}
          detail={detailOf(id)}
          {...compareThing(scene, id)}
        />{/each}
    </div>
  </Panel>
{/each}
