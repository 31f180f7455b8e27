<!-- @component A workflow's entities or tools, each on one line that opens. -->
<script lang="ts" generics="Part extends { name: string }">
  import type { Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import FoldedRow from '../../../parts/FoldedRow.svelte';

  interface Props {
    title: string;
    hint: string;
    adding: string;
    parts: Part[];
    blank: Part;
    gistOf(part: Part): string;
    fields: Snippet<[Part]>;
  }
  let { title, hint, adding, parts = $bindable(), blank, gistOf, fields }: Props = $props();

  const opened = new SvelteSet<Part>();

  function add(): void {
    parts.push(structuredClone(blank));
    for (const part of parts.slice(-1)) opened.add(part);
  }
</script>

<section class="card stack">
  <div class="stack tight">
    <h2>{title}</h2>
    <p class="small muted">{hint}</p>
  </div>
  <div>
    {#each parts as part, index (part)}
      <FoldedRow
        place={index + 1}
        name={part.name || 'unnamed'}
        detail={gistOf(part)}
        bind:open={() => opened.has(part), (isOpen) => opened[isOpen ? 'add' : 'delete'](part)}
      >
        {@render fields(part)}
        <div>
          <button class="link small" onclick={() => parts.splice(index, 1)}>
            Remove {part.name}
          </button>
        </div>
      </FoldedRow>
    {/each}
  </div>
  <div><button onclick={add}>{adding}</button></div>
</section>
