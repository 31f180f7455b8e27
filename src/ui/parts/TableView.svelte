<!-- @component A figure's values, folded away beneath it. The first column names each row. -->
<script lang="ts">
  import { whole } from '../wording';
  import Scrolls from './Scrolls.svelte';

  /** `rows` is called only once it is opened. */
  let { title, columns, rows }: { title: string; columns: string[]; rows(): string[][] } = $props();

  const PAGE = 100;
  let open = $state(false);
  let shown = $state(PAGE);
</script>

<details class="small" bind:open>
  <summary>As a table</summary>
  {#if open}
    {const all = $derived(rows())}
    <Scrolls label={title}>
      <table>
        <thead>
          <tr>
            {#each columns as column, place (place)}<th class={{ number: place > 0 }}>
                {column}
              </th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each all.slice(0, shown) as [name, ...values], row (row)}
            <tr>
              <th scope="row">{name}</th>{#each values as value, place (place)}<td class="number">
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
</details>
