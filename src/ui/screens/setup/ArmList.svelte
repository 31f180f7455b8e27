<!-- @component A spec's arms: each in a card of its own, or, given `lineOf`, on one line that opens. -->
<script lang="ts" generics="Arm extends { agent: { model: ModelDraft } }">
  import { untrack, type Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { ModelDraft } from '../../forms/drafts';
  import FoldedRow from '../../parts/FoldedRow.svelte';

  interface Props {
    arms: Arm[];
    blank(): Arm;
    isPaid(arm: Arm): boolean;
    lineOf?(arm: Arm): { name: string; detail: string };
    /** Why the arms compare fairly. */
    pairing: string;
    fields: Snippet<[Arm, number]>;
  }
  let { arms = $bindable(), blank, isPaid, lineOf, pairing, fields }: Props = $props();

  const paid = $derived(arms.filter(isPaid));
  // A model needs its key before the run can start, so the first such arm begins open.
  const opened = new SvelteSet(untrack(() => (arms.length === 1 ? arms : paid.slice(0, 1))));

  function shareModel(source: Arm): void {
    for (const { agent } of paid) agent.model = $state.snapshot(source.agent.model);
  }

  function add(): void {
    arms.push(blank());
    for (const arm of arms.slice(-1)) opened.add(arm);
  }
</script>

{#snippet remove(index: number)}
  {#if arms.length > 1}
    <button class="link small" onclick={() => arms.splice(index, 1)}>Remove</button>
  {/if}
{/snippet}

{#snippet editor(arm: Arm, index: number)}
  {@render fields(arm, index)}
  {#if isPaid(arm) && paid.length > 1}
    <div>
      <button class="link small" onclick={() => shareModel(arm)}>
        Use this model for every agent
      </button>
    </div>
  {/if}
{/snippet}

{#snippet adding()}
  <div class="row">
    <button onclick={add}>Add an agent</button>
    <span class="small muted">{pairing}</span>
  </div>
{/snippet}

{#if lineOf}
  <section class="card stack">
    <h2>Who plays</h2>
    <div>
      {#each arms as arm, index (arm)}
        {const { name, detail } = $derived(lineOf(arm))}
        <FoldedRow
          place={index + 1}
          {name}
          {detail}
          bind:open={() => opened.has(arm), (isOpen) => opened[isOpen ? 'add' : 'delete'](arm)}
        >
          {@render editor(arm, index)}
          <div>{@render remove(index)}</div>
        </FoldedRow>
      {/each}
    </div>
    {@render adding()}
  </section>
{:else}
  {#each arms as arm, index (arm)}
    <section class="card stack">
      <div class="row apart">
        <h2>{arms.length > 1 ? `Agent ${index + 1}` : 'Who plays'}</h2>
        {@render remove(index)}
      </div>
      {@render editor(arm, index)}
    </section>
  {/each}
  {@render adding()}
{/if}
