<!-- @component What is in a place, nested, with what is only believed to be there. -->
<script lang="ts">
  import { own } from '../../../../engine/core/schema/json';
  import Chip from './Chip.svelte';
  import { compareThing, ghostsIn, propInWords, type Scene } from './compare';
  import Contents from './Contents.svelte';

  let {
    scene,
    place,
    isNested = false,
  }: { scene: Scene; place: string; isNested?: boolean } = $props();

  const { truth } = $derived(scene);
  const members = $derived(
    place === 'inventory' ? truth.inventory : own(truth.locations, place)?.contents,
  );

  function flagsOf(id: string): string {
    const flags = Object.entries(own(truth.objects, id)?.props ?? {}).filter(
      ([name]) => name === 'open' || name === 'on',
    );
    return flags.map(([name, value]) => propInWords(name, value)).join(', ');
  }
</script>

{#each new Set(members) as id (id)}
  <Chip name={id} detail={flagsOf(id)} {...compareThing(scene, id)}>
    {#if !isNested}<Contents {scene} place={id} isNested />{/if}
  </Chip>
{/each}
{#each ghostsIn(scene, place) as id (id)}
  <Chip name={id} standing="ghost" />
{/each}
