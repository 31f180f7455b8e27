<!-- @component A picture, the words to read it by, and the same values as a table. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Explained from '../parts/Explained.svelte';
  import type { Table } from './table';
  import TableView from './TableView.svelte';

  let { caption, table, children }: { caption: string; table: Table; children: Snippet } = $props();
</script>

<div class="stack tight">
  <figure class="stack tight">
    {@render children()}
    <figcaption class="small muted"><Explained text={caption} /></figcaption>
  </figure>
  <TableView {...table} />
</div>
