<script lang="ts">
  import { positionIn } from '../../../../engine/studies/collapse/schema/state';
  import type { Scene } from './compare';
  import Contents from './Contents.svelte';
  import Panel from './Panel.svelte';

  let { scene, places }: { scene: Scene; places: string[] } = $props();
  const here = $derived(positionIn(scene.truth));
  const believedHere = $derived(scene.belief && positionIn(scene.belief));
</script>

<div class="panels">
  {#each places as place (place)}
    <Panel
      title={place}
      isHere={place === here}
      tag={place === here ? 'agent' : place === believedHere ? 'believed here' : ''}
    >
      <Contents {scene} {place} />
    </Panel>
  {/each}
  <Panel title="Carried"><Contents {scene} place="inventory" /></Panel>
</div>
