<script lang="ts">
  import { untrack } from 'svelte';
  import { sameJson } from '../../../../engine/core/schema/json';
  import { TEMPLATES } from '../../../../engine/studies/collapse/schema/templates';
  import {
    workflow as schema,
    type Workflow,
  } from '../../../../engine/studies/collapse/schema/workflow';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import Select from '../../../forms/Select.svelte';

  let { workflow = $bindable() }: { workflow: Workflow } = $props();

  const opening = untrack(() => $state.snapshot(workflow));
  const saved = live(lab.workflows);
  const choices = $derived.by(() => {
    const all = [
      ...(saved.value ?? []).map((item) => item.workflow),
      ...Object.values(TEMPLATES).map((one) => schema.parse(one)),
    ];
    return all.some((other) => sameJson(other, opening)) ? all : [opening, ...all];
  });
</script>

<Select
  label="Workflow"
  hint="Write your own under Workflows."
  options={Object.fromEntries(choices.entries())}
  bind:value={
    () => String(choices.findIndex((other) => sameJson(other, workflow))),
    (index) => (workflow = choices[Number(index)] ?? workflow)
  }
/>
