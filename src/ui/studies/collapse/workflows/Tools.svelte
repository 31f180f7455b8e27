<script lang="ts">
  import Checkbox from '../../../forms/Checkbox.svelte';
  import Input from '../../../forms/Input.svelte';
  import Select from '../../../forms/Select.svelte';
  import type { ToolDraft } from './draft';
  import Parts from './Parts.svelte';

  let { tools = $bindable(), entities }: { tools: ToolDraft[]; entities: string[] } = $props();

  const options = $derived(
    Object.fromEntries(entities.filter(Boolean).map((name) => [name, name])),
  );

  function gistOf({ bindings, returns }: ToolDraft): string {
    const args = bindings.map(({ entity, isList }) => (isList ? `[${entity}]` : entity)).join(', ');
    return `(${args}) · ${returns.trim() ? `reads ${returns}` : 'writes'}`;
  }
</script>

<Parts
  title="Tools"
  hint="A binding is an argument that takes a record's id. A tool that returns records reads, and any other writes."
  adding="Add a tool"
  bind:parts={tools}
  blank={{ name: '', description: '', bindings: [], returns: '' }}
  {gistOf}
>
  {#snippet fields(tool)}
    <div class="fields">
      <Input label="Tool name" bind:value={tool.name} />
      <Input
        label="Returns records of"
        placeholder="nothing: it writes"
        bind:value={tool.returns}
      />
    </div>
    <Input label="Description" bind:value={tool.description} />
    {#each tool.bindings as binding, index (binding)}
      <div class="binding">
        <Input label="Argument {index + 1}" placeholder="unused" bind:value={binding.arg} />
        <Select label="Entity of argument {index + 1}" {options} bind:value={binding.entity} />
        <Checkbox label="A list" bind:checked={binding.isList} />
      </div>
    {/each}
    <div>
      <button
        class="compact"
        onclick={() => tool.bindings.push({ arg: '', entity: entities[0] ?? '', isList: false })}
      >
        Add a binding
      </button>
    </div>
  {/snippet}
</Parts>

<style>
  .binding {
    display: grid;
    grid-template-columns: 1fr 1fr auto;
    align-items: end;
    gap: 1rem;
  }
</style>
