<!-- @component A spec's arms, each on a line that opens. -->
<script lang="ts" generics="Arm extends { name: string; agent: { model: ModelDraft } }">
  import { onDestroy, untrack, type Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { canonicalJson } from '../../../engine/core/schema/json';
  import { EXAMPLE_MODEL } from '../../../engine/models/schema/endpoints';
  import { getCarried } from '../../forms/carried';
  import type { ModelDraft } from '../../forms/drafts';
  import Explained from '../../parts/Explained.svelte';
  import FoldedRow from '../../parts/FoldedRow.svelte';

  interface Props {
    arms: Arm[];
    /** Whether the form tells apart arms that were given no name. */
    namesCopies?: boolean;
    isPaid(arm: Arm): boolean;
    lineOf(arm: Arm, index: number): { name: string; detail: string };
    armFields: Snippet<[Arm, number]>;
  }
  let { arms = $bindable(), namesCopies = false, isPaid, lineOf, armFields }: Props = $props();

  const paid = $derived(arms.filter(isPaid));
  // A model needs its key before the run can start, so the first such arm begins open.
  const opened = new SvelteSet(untrack(() => (arms.length === 1 ? arms : paid.slice(0, 1))));

  const carried = getCarried();
  takeUp(carried?.take() ?? []);
  let isEdited = false;
  onDestroy(() => {
    if (!carried || !isEdited || paid.length === 0) return;
    const models = paid.map(({ agent }) => $state.snapshot(agent.model));
    carried.models = [...new Map(models.map((one) => [canonicalJson(one), one])).values()];
  });

  /** A form with one arm gets an arm for each model. One that compares something else gets the first. */
  function takeUp([first, ...others]: ModelDraft[]): void {
    const takesAnyModel = paid.every(({ agent }) => agent.model.id === EXAMPLE_MODEL.id);
    if (!first || paid.length === 0 || !takesAnyModel) return;
    shareModel(first);
    if (arms.length === 1) for (const model of others) add().agent.model = model;
  }

  function shareModel(model: ModelDraft): void {
    for (const { agent } of paid) agent.model = $state.snapshot(model);
  }

  function add(): Arm {
    const copy = $state.snapshot(arms.at(-1)) as Arm;
    const names = arms.map((other, index) => lineOf(other, index).name);
    let number = arms.length + 1;
    while (names.includes(`arm ${number}`)) number++;
    arms.push({ ...copy, name: namesCopies ? '' : `arm ${number}` });
    const added = arms.at(-1) as Arm;
    opened.add(added);
    return added;
  }
</script>

<section class="card stack" oninput={() => (isEdited = true)}>
  <h2>Who plays</h2>
  <div>
    {#each arms as arm, index (arm)}
      <FoldedRow
        place={index + 1}
        {...lineOf(arm, index)}
        bind:open={() => opened.has(arm), (isOpen) => opened[isOpen ? 'add' : 'delete'](arm)}
      >
        <div class="stack" data-arm={index}>{@render armFields(arm, index)}</div>
        {#if arms.length > 1}
          <div class="row apart small">
            {#if isPaid(arm) && paid.length > 1}
              <button class="link" onclick={() => shareModel(arm.agent.model)}>
                Use this model for every arm
              </button>
            {/if}
            <button class="link" onclick={() => arms.splice(index, 1)}>Remove this arm</button>
          </div>
        {/if}
      </FoldedRow>
    {/each}
  </div>
  <div class="row">
    <button onclick={add}>Add an arm</button>
    <span class="small muted">
      <Explained
        text="Add one to compare a second model, or another setting. A new arm starts as a copy of the last, and plays the same tasks."
      />
    </span>
  </div>
</section>
