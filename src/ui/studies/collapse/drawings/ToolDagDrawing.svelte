<script lang="ts">
  import { groups } from 'd3';
  import { byIndex, idsOfType, textOf } from '../../../../engine/studies/collapse/schema/state';
  import Chip from './Chip.svelte';
  import { compareThing, ghostsIn, type Scene } from './compare';
  import Panel from './Panel.svelte';

  let { scene }: { scene: Scene } = $props();
  const { truth } = $derived(scene);

  const grouped = (type: string, prop: string): [string, string[]][] =>
    groups(idsOfType(truth, type), (id) => textOf(truth, id, prop)).sort(([a], [b]) =>
      byIndex(a, b),
    );
  const signatureOf = (id: string): string =>
    `${textOf(truth, id, 'input_types_str')} → ${textOf(truth, id, 'output_type')}`.replaceAll(
      'Type',
      '',
    );
  const invented = $derived(ghostsIn(scene, 'inventory'));
</script>

<h3>Variables, by type</h3>
<div class="panels">
  {#each grouped('variable', 'data_type') as [type, ids] (type)}
    <Panel title={type || 'No type'}>
      {#each ids as id (id)}<Chip name={id} {...compareThing(scene, id)} />{/each}
    </Panel>
  {/each}
  {#if invented.length > 0}
    <Panel title="Only believed">
      {#each invented as id (id)}<Chip name={id} standing="ghost" />{/each}
    </Panel>
  {/if}
</div>
<h3>Tools, with their input and output types</h3>
<div class="panels">
  {#each grouped('tool', 'layer') as [layer, ids] (layer)}
    <Panel title="Layer {layer}">
      {#each ids as id (id)}<Chip
          name={id}
          detail={signatureOf(id)}
          {...compareThing(scene, id)}
        />{/each}
    </Panel>
  {/each}
</div>
