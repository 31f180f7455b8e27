<!-- @component Named values, such as a call's arguments or its result. A list of records becomes a table. -->
<script lang="ts">
  import { isObject, type Json, type JsonObject } from '../../../../engine/core/schema/json';
  import { inWords } from '../../../../engine/core/schema/words';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import Fields from './Fields.svelte';

  let { fields }: { fields: JsonObject } = $props();

  const textOf = (value: Json | undefined): string =>
    value === null || value === undefined
      ? '–'
      : typeof value === 'object'
        ? inWords(value)
        : String(value);
</script>

<dl class="small">
  {#each Object.entries(fields) as [name, value] (name)}
    <dt class="muted">{name}</dt>
    <dd
      class={{ wide: typeof value === 'object' && value !== null && Object.keys(value).length > 0 }}
    >
      {#if Array.isArray(value) && value.length > 0 && value.every(isObject)}
        {const columns = $derived([...new Set(value.flatMap((row) => Object.keys(row)))])}
        <Scrolls label={name}>
          <table>
            <thead>
              <tr>
                {#each columns as column (column)}<th>{column}</th>{/each}
              </tr>
            </thead>
            <tbody>
              {#each value as row, index (index)}
                <tr>
                  {#each columns as column (column)}<td>{textOf(row[column])}</td>{/each}
                </tr>
              {/each}
            </tbody>
          </table>
        </Scrolls>
      {:else if Array.isArray(value)}
        {#each value as member, index (index)}<p>{textOf(member)}</p>{:else}none{/each}
      {:else if isObject(value)}
        <Fields fields={value} />
      {:else}
        <p>{textOf(value)}</p>
      {/if}
    </dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 0.125rem 1rem;
  }

  dt {
    min-width: 4.75rem;
  }

  .wide {
    grid-column: 1 / -1;
    margin-bottom: 0.5rem;
    padding-left: 0.75rem;
    border-left: 2px solid var(--line);
  }

  p,
  td {
    white-space: pre-wrap;
  }

  table {
    font-size: inherit;
  }

  th,
  td {
    padding-block: 0.2rem;
  }
</style>
