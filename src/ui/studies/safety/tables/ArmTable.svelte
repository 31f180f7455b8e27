<!-- @component A card with a row for each arm. -->
<script lang="ts" generics="Column extends { title: string; group?: string }">
  import { groups } from 'd3';
  import type { Snippet } from 'svelte';
  import type { SafetyArmReport } from '../../../../engine/studies/safety/schema/report';
  import DriverTag from '../../../parts/DriverTag.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';

  interface Props {
    title: string;
    note: string;
    arms: SafetyArmReport[];
    columns: Column[];
    cell: Snippet<[Column, SafetyArmReport, number]>;
  }
  let { title, note, arms, columns, cell }: Props = $props();
</script>

<section class="card stack tight">
  <h2>{title}</h2>
  <p class="small muted"><Explained text={note} /></p>
  <Scrolls label={title}>
    <table>
      <thead>
        {#if columns.some(({ group }) => group)}
          <tr>
            <td></td>
            {#each groups(columns, ({ group }) => group) as [group, own] (group)}
              <th class="group" colspan={own.length} scope="colgroup"><span>{group}</span></th>
            {/each}
          </tr>
        {/if}
        <tr>
          <th><Explained text="Arm" /></th>
          {#each columns as column, index (index)}<th class="heading">
              <Explained text={column.title} />
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each arms as arm, place (place)}
          <tr>
            <th scope="row">{arm.name} <DriverTag driver={arm.driver} /></th>
            {#each columns as column, index (index)}
              <td class="number">{@render cell(column, arm, place)}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </Scrolls>
</section>

<style>
  thead th {
    vertical-align: bottom;
  }

  tbody th {
    min-width: 10rem;
  }

  .heading,
  .group {
    text-align: right;
  }

  .group {
    padding-bottom: 0;
    color: var(--ink);
    font-weight: 550;
  }

  .group span {
    display: block;
    margin-left: 1.5rem;
    border-bottom: 1px solid var(--line);
  }
</style>
