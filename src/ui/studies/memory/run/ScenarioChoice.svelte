<!-- @component An arm names its scenario, so choosing one goes to the same memory's arm there. -->
<script lang="ts">
  import { SCENARIOS } from '../../../../engine/studies/memory/schema/arm';
  import Choices from '../../../parts/Choices.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import { route } from '../../../router.svelte';
  import type { ShownArm } from '../arms';

  let { arms, arm }: { arms: ShownArm[]; arm: ShownArm } = $props();
  const scenarios = $derived([...new Set(arms.map(({ scenario }) => scenario))]);

  function hrefOf(scenario: ShownArm['scenario']): string {
    const there = arms.filter((other) => other.scenario === scenario);
    const same = there.find(({ label }) => label === arm.label) ?? there[0];
    return route.with({ arm: same?.index, position: undefined });
  }
</script>

{#if scenarios.length > 1 || arm.scenario}
  <Choices
    label="Scenarios"
    lead="Scenario"
    options={scenarios}
    current={arm.scenario}
    {hrefOf}
    textOf={(scenario) => (scenario ? SCENARIOS[scenario].title : 'None')}
  >
    {#if arm.scenario}<span class="muted">
        <Explained text={SCENARIOS[arm.scenario].summary} />
      </span>{/if}
  </Choices>
{/if}
