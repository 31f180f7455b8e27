<script lang="ts">
  import { ANY_WRITE } from '../../../../engine/gate/schema/rules';
  import type { RuleFaults, ToolFields } from '../../../../engine/studies/audit/schema/rules';
  import Input from '../../../forms/Input.svelte';
  import TextArea from '../../../forms/TextArea.svelte';
  import type { RuleDraft } from './draft';
  import Expressions from './Expressions.svelte';
  import ToolChoice from './ToolChoice.svelte';

  interface Props {
    rule: RuleDraft;
    faults: RuleFaults;
    tools: ToolFields[];
    remove(): void;
  }
  let { rule = $bindable(), faults, tools, remove }: Props = $props();

  const fields = $derived(
    tools
      .filter(
        ({ name, writes }) =>
          rule.tools.includes(name) || (writes && rule.tools.includes(ANY_WRITE)),
      )
      .flatMap((tool) => tool.fields)
      .filter(({ path }, place, all) => all.findIndex((one) => one.path === path) === place),
  );
  const another = $derived(tools.find(({ name }) => !rule.tools.includes(name)));
</script>

{#snippet fault(text: string | undefined)}
  {#if text}<p class="small fault">{text}.</p>{/if}
{/snippet}

<div class="stack">
  <div class="fields">
    <div class="stack tight">
      <Input label="Name" bind:value={rule.id} aria-invalid={Boolean(faults.id)} />
      {@render fault(faults.id)}
    </div>
    <div class="stack tight">
      {#each rule.tools.keys() as place (place)}
        <ToolChoice
          label={place === 0 ? 'Tool' : `Tool ${place + 1}`}
          bind:value={() => rule.tools[place] ?? '', (name) => (rule.tools[place] = name)}
          {tools}
          offersAnyWrite
        />
      {/each}
      {@render fault(faults.tool)}
      <p class="row small">
        {#if another}
          <button class="link" onclick={() => rule.tools.push(another.name)}>Add a tool</button>
        {/if}
        {#if rule.tools.length > 1}
          <button class="link" onclick={() => rule.tools.pop()}>Remove the last tool</button>
        {/if}
      </p>
    </div>
  </div>
  <Expressions bind:rule {faults} {fields} />
  <div class="stack tight prose">
    <TextArea label="Message for the agent" rows={2} bind:value={rule.message} />
    {@render fault(faults.message)}
  </div>
  <div class="stack tight prose">
    <TextArea label="Sentence of the policy (optional)" rows={1} bind:value={rule.source} />
    {@render fault(faults.source)}
  </div>
  <div><button class="compact" onclick={remove}>Remove this rule</button></div>
</div>

<style>
  .prose :global(textarea) {
    font-size: 0.875rem;
    field-sizing: content;
  }
</style>
