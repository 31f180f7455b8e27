<!-- @component The opening of a report of several runs: what each found, and a link to its part. -->
<script lang="ts">
  import type { Run } from '../../engine/studies/schema/run';
  import DriverTags from '../parts/DriverTags.svelte';

  interface Props {
    title: string;
    entries: { run: Run; headline: string }[];
    published: boolean;
  }
  let { title, entries, published }: Props = $props();
</script>

<main>
  <header class="stack">
    <h1>{title}</h1>
    {#each entries as { run, headline }, index (run.id)}
      <div class="stack tight">
        <div class="row">
          <h2><a href="#part-{index + 1}">{run.title}</a></h2>
          <DriverTags arms={run.arms} />
        </div>
        <p>{headline}</p>
      </div>
    {/each}
    {#if published}
      <h2><a href="#part-{entries.length + 1}">The published result, by its authors</a></h2>
    {/if}
  </header>
</main>
