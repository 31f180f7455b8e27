<!-- @component A world as it truly is, with the agent's belief laid over it. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import { actionText } from '../../../../engine/core/schema/events';
  import type { Step } from '../../../../engine/core/schema/steps';
  import { factsOf } from '../../../../engine/studies/collapse/schema/facts';
  import { normaliseState } from '../../../../engine/studies/collapse/schema/state';
  import type { WorldId } from '../../../../engine/studies/collapse/schema/task';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import Chip from './Chip.svelte';
  import type { Scene } from './compare';
  import GraphNavDrawing from './GraphNavDrawing.svelte';
  import PuzzleDrawing from './PuzzleDrawing.svelte';
  import ToolDagBDrawing from './ToolDagBDrawing.svelte';
  import ToolDagDrawing from './ToolDagDrawing.svelte';
  import WorkflowDrawing from './WorkflowDrawing.svelte';

  const DRAWINGS: Record<WorldId, Component<{ scene: Scene }>> = {
    stateful_puzzle: PuzzleDrawing,
    tool_dag_b: ToolDagBDrawing,
    workflow: WorkflowDrawing,
    graph_nav: GraphNavDrawing,
    tool_dag: ToolDagDrawing,
  };

  let { world, step }: { world: WorldId; step: Step } = $props();

  let onlyErrors = $state(false);
  const World = $derived(DRAWINGS[world]);
  const scene = $derived({
    truth: normaliseState(step.truth),
    belief: step.belief === null ? null : normaliseState(step.belief),
    action: actionText(step.act?.action ?? ''),
  });
  const actual = $derived(factsOf(scene.truth));
  const believed = $derived(factsOf(scene.belief ?? scene.truth));
  const missing = $derived([...actual].filter((fact) => !believed.has(fact)));
  const mistaken = $derived([...believed].filter((fact) => !actual.has(fact)));
</script>

<section class={['card stack', { onlyErrors: onlyErrors && scene.belief }]}>
  <div class="row apart">
    <h2>{scene.belief ? 'Belief against truth' : 'The truth'}</h2>
    {#if scene.belief}
      <div class="row" role="group" aria-label="Key">
        <Chip name="known" standing="right" />
        <Chip name="not in mind" standing="unknown" />
        <Chip name="wrong" standing="wrong" />
        <Chip name="only believed" standing="ghost" />
      </div>
    {:else}
      <p class="small muted">The agent stated no belief at this point.</p>
    {/if}
  </div>
  {#if scene.belief}<Checkbox
      label="Show only what is believed wrongly"
      bind:checked={onlyErrors}
    />{/if}
  <World {scene} />
  {#if missing.length + mistaken.length > 0}
    <details>
      <summary>Facts that differ: {missing.length} missing, {mistaken.length} false</summary>
      <div class="fields small">
        {#each [['True, but not believed', missing], ['Believed, but false', mistaken]] as const as [title, facts] (title)}
          <div>
            <h3>{title}</h3>
            {#each facts as fact (fact)}<p><code>{fact}</code></p>{/each}
          </div>
        {/each}
      </div>
    </details>
  {/if}
</section>

<style>
  section :global(.panels) {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(9rem, 1fr));
    gap: 0.5rem;
  }

  .onlyErrors :global(.panels :is(.chip, .panel):not(.wrong, .ghost, .here, :has(.wrong, .ghost))) {
    display: none;
  }

  code {
    font-size: 0.75rem;
    overflow-wrap: anywhere;
  }
</style>
