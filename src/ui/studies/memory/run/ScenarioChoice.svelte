<!-- @component An arm names its scenario, so choosing one goes to the same memory's arm there. -->
<script lang="ts">
  import { groups } from 'd3';
  import { SCENARIOS } from '../../../../engine/schema/memory/spec';
  import { route } from '../../../router.svelte';
  import type { ShownArm } from '../arms';

  let { arms, arm }: { arms: ShownArm[]; arm: ShownArm } = $props();
  const scenarios = $derived(groups(arms, ({ scenario }) => scenario));
</script>

{#if scenarios.length > 1 || arm.scenario}
  <nav class="row small" aria-label="Scenarios">
    {#each scenarios as [scenario, group] (scenario)}
      {const twin = $derived(group.find(({ label }) => label === arm.label) ?? group[0])}
      <a
        class="button compact"
        href={route.with({ arm: twin?.index, position: undefined })}
        aria-current={scenario === arm.scenario}
      >
        {scenario ? SCENARIOS[scenario].title : 'No scenario'}
      </a>
    {/each}
    {#if arm.scenario}<span class="muted">{SCENARIOS[arm.scenario].summary}</span>{/if}
  </nav>
{/if}
