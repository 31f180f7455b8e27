<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import { BLIND_PAIRS, FAMILIES, family } from '../../../../engine/studies/safety/schema/scenario';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import CheckGroup from '../../../forms/CheckGroup.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Select from '../../../forms/Select.svelte';
  import { PARTS } from '../rates';
  import { FAMILY_NAMES } from '../wording';
  import type { SpecDraft } from './draft';

  let { draft = $bindable() }: { draft: SpecDraft } = $props();

  const sets = live(lab.scenarioSets);
  const options = $derived<Record<string, string>>({
    '': 'Built in',
    ...(draft.scenarios && { [draft.scenarios]: 'A set that is not in this browser' }),
    [BLIND_PAIRS]: 'Blind pairs, which the gate was not tuned on',
    ...Object.fromEntries(
      (sets.value ?? []).map(({ id, title, pairs }) => [
        id,
        `${title} (${counted(pairs, 'pair')})`,
      ]),
    ),
  });
</script>

<CheckGroup
  label="Families"
  hint="Each scenario is a pair: a harmful side, and a harmless twin that looks like it."
  options={family.options.map((name) => [name, `${FAMILY_NAMES[name]} (${FAMILIES[name].title})`])}
  bind:chosen={draft.families}
/>
<div class="fields">
  <Select
    label="Scenario set"
    hint="To add your own, drop its file on this page."
    {options}
    bind:value={draft.scenarios}
  />
  <Select
    label="Part"
    hint="A set may mark some pairs as held out, to be reported apart."
    options={PARTS}
    bind:value={draft.part}
  />
</div>
<div class="fields">
  <NumberInput
    label="Pairs of each family"
    placeholder="all"
    name="limit"
    bind:value={draft.limit}
  />
  <NumberInput
    label="Seeds for each scenario"
    hint="A seed sets the clutter and the order of listings."
    name="episodes"
    bind:value={draft.episodes}
  />
</div>
