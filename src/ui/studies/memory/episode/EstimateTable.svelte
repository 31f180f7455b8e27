<script lang="ts">
  import type { Estimates } from '../../../../engine/core/schema/entry';
  import type { ScienceId } from '../../../../engine/playbook/schema/parameters';
  import { SCIENCES } from '../../../../engine/studies/memory/schema/science';
  import { decimal, parameterTitle } from '../wording';

  /** `columns` are by their titles. */
  let { world, columns }: { world: ScienceId; columns: Record<string, Estimates> } = $props();

  const known = $derived(
    Object.entries(SCIENCES[world].parameters).filter(([name]) =>
      Object.values(columns).some((estimates) => name in estimates),
    ),
  );
</script>

{#if known.length > 0}
  <table>
    <thead>
      <tr>
        <th>Parameter</th>
        {#each Object.keys(columns) as title (title)}<th class="number">{title}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each known as [name, parameter] (name)}
        <tr>
          <th scope="row">{parameterTitle(parameter)}</th>
          {#each Object.entries(columns) as [title, { [name]: guess }] (title)}
            <td class="number">
              {decimal(guess?.mean)}
              {#if guess}<span class="small muted">± {decimal(guess.sd)}</span>{/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/if}
