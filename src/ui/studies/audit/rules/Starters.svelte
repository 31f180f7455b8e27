<script lang="ts">
  import type { Rule } from '../../../../engine/gate/schema/rules';
  import type { ToolFields } from '../../../../engine/studies/audit/schema/rules';
  import { STARTERS } from '../../../../engine/studies/audit/schema/starters';
  import ToolChoice from './ToolChoice.svelte';

  let { tools, add }: { tools: ToolFields[]; add(rule: Rule): void } = $props();

  const CHOICES: typeof STARTERS = {
    rule: {
      title: 'Your own',
      hint: 'Write a condition over the fields found in these traces.',
      ruleFor: () => ({ require: '', message: '' }),
    },
    ...STARTERS,
  };
  let chosen = $state<string>();
  const tool = $derived(tools.find(({ name }) => name === chosen) ?? tools[0]);
</script>

{#if tool}
  <section class="stack" aria-label="Add a rule">
    <div class="tool">
      <ToolChoice
        label="Add a rule for"
        bind:value={() => tool.name, (name) => (chosen = name)}
        {tools}
      />
    </div>
    <div class="fields">
      {#each Object.entries(CHOICES) as [id, { title, hint, ruleFor }] (id)}
        <button onclick={() => add({ id, tool: tool.name, ...ruleFor(tool) })}>
          {title}
          <span class="small muted">{hint}</span>
        </button>
      {/each}
    </div>
  </section>
{/if}

<style>
  section,
  .fields {
    align-items: stretch;
    gap: 0.625rem;
  }

  .tool {
    max-width: 22rem;
  }

  button {
    flex-direction: column;
    align-items: start;
    justify-content: start;
    padding-block: 0.625rem;
    text-align: left;
  }

  span {
    font-weight: 400;
  }
</style>
