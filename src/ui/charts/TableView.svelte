<!-- @component A figure's values, folded away beneath it. -->
<script lang="ts">
  import { isPrinted } from '../exports/offscreen';
  import Scrolls from '../parts/Scrolls.svelte';
  import { whole } from '../wording';
  import type { Table } from './table';

  let { title, columns, rows, isProse = false }: Table = $props();

  const isShown = !isPrinted();

  const PAGE = 100;
  let open = $state(false);
  let shown = $state(PAGE);
</script>

{#if isShown}<details class="small" bind:open>
    <summary>As a table</summary>
    {#if open}
      {const all = $derived(rows())}
      <Scrolls label={title}>
        <table>
          <thead>
            <tr>
              {#each columns as column, place (place)}<th class={{ number: place > 0 && !isProse }}>
                  {column}
                </th>{/each}
            </tr>
          </thead>
          <tbody>
            {#each all.slice(0, shown) as [name, ...values], row (row)}
              <tr>
                <th scope="row">{name}</th>{#each values as value, place (place)}<td
                    class={{ number: !isProse }}
                  >
                    {value}
                  </td>{/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </Scrolls>
      {#if all.length > shown}
        <button class="link" onclick={() => (shown *= 5)}>
          Show more of {whole(all.length)} rows
        </button>
      {/if}
    {/if}
  </details>{/if}

<style>
  summary {
    width: fit-content;
    font-size: inherit;
  }
</style>
