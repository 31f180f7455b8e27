<script lang="ts">
  import type { ScienceId } from '../../../../engine/playbook/schema/parameters';
  import {
    DISTURBANCES,
    SCIENCES,
    type DisturbanceKind,
  } from '../../../../engine/studies/memory/schema/science';
  import type { MemorySpec } from '../../../../engine/studies/memory/schema/spec';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';

  interface Props {
    world: ScienceId;
    disturbances: MemorySpec['disturbances'];
  }
  let { world, disturbances = $bindable() }: Props = $props();

  const possible = $derived(SCIENCES[world].disturbances);

  /** One that this world lacks stays listed while it is chosen, so that its error can be mended. */
  function optionsFor(chosen: DisturbanceKind): Record<DisturbanceKind, string> {
    const listed = Object.entries(DISTURBANCES).filter(
      ([kind]) => kind in possible || kind === chosen,
    );
    return Object.fromEntries(listed) as Record<DisturbanceKind, string>;
  }
</script>

<div class="stack">
  {#each disturbances as disturbance, index (disturbance)}
    {const about = $derived(possible[disturbance.kind])}
    <div class="stack tight">
      <div class="fields">
        <Select
          label="What happens"
          options={optionsFor(disturbance.kind)}
          bind:value={disturbance.kind}
        />
        <NumberInput label="From episode" name="from" bind:value={disturbance.from} />
        <NumberInput
          label="Size"
          placeholder={String(about?.size ?? '')}
          hint={about && `${about.meaning}. At most ${about.most}.`}
          name="size"
          bind:value={disturbance.size}
        />
      </div>
      <div>
        <button class="link small" onclick={() => disturbances.splice(index, 1)}>Remove</button>
      </div>
    </div>
  {/each}
  <div class="row">
    <button onclick={() => disturbances.push({ kind: 'change', from: 1 })}>
      Add a change or fault
    </button>
    <span class="small muted">It holds for every arm, from its episode on.</span>
  </div>
</div>
