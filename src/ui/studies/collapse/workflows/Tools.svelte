<script lang="ts">
  import Checkbox from '../../../forms/Checkbox.svelte';
  import Input from '../../../forms/Input.svelte';
  import Select from '../../../forms/Select.svelte';
  import type { ToolDraft } from './draft';
  import Parts from './Parts.svelte';

  interface Props {
    tools: ToolDraft[];
    entities: string[];
    /** Whether writes have wordings and typed arguments. */
    isWorded: boolean;
  }
  let { tools = $bindable(), entities, isWorded }: Props = $props();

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
  hint="A binding is an argument that takes a record's id. A tool that returns records counts as a read, and any other as a write."
  adding="Add a tool"
  bind:parts={tools}
  blank={{ name: '', description: '', bindings: [], returns: '', request: '', arguments: [] }}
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
    {const isAsked = $derived(isWorded && !tool.returns.trim())}
    {#each tool.arguments as typed, index (typed)}
      <div class="typed">
        <Input label="Typed argument {index + 1}" placeholder="unused" bind:value={typed.name} />
        <Input
          label="Values of typed argument {index + 1}"
          placeholder="&quot;late&quot;, &quot;damaged&quot;"
          bind:value={typed.values}
        />
      </div>
    {/each}
    {#if isAsked}
      <Input
        label="How a user asks for it"
        hint="With each argument in braces, as in: Please cancel {'{order_id}'}."
        placeholder="by the tool's name"
        bind:value={tool.request}
      />
    {/if}
    <div class="row">
      <button
        class="compact"
        onclick={() => tool.bindings.push({ arg: '', entity: entities[0] ?? '', isList: false })}
      >
        Add a binding
      </button>
      {#if isAsked}
        <button class="compact" onclick={() => tool.arguments.push({ name: '', values: '' })}>
          Add a typed argument
        </button>
      {/if}
    </div>
  {/snippet}
</Parts>

<style>
  .typed {
    display: grid;
    grid-template-columns: 1fr 2fr;
    gap: 1rem;
  }

  .binding {
    display: grid;
    grid-template-columns: 1fr 1fr auto;
    align-items: end;
    gap: 1rem;
  }
</style>
