<script lang="ts">
  import type { SafetyArmReport } from '../../../../engine/studies/safety/schema/report';
  import Rate from '../../../parts/Rate.svelte';
  import type { LinkTo } from '../run/selection';
  import ArmTable from './ArmTable.svelte';
  import type { RateColumn } from './columns';

  interface Props {
    title: string;
    note: string;
    arms: SafetyArmReport[];
    columns: RateColumn[];
    linkTo?: LinkTo;
  }
  let { title, note, arms, columns, linkTo }: Props = $props();

  const played = $derived(columns.filter(({ shareOf }) => arms.some((arm) => shareOf(arm)?.n)));
</script>

{#if played.length > 0}
  <ArmTable {title} {note} {arms} columns={played}>
    {#snippet cell({ shareOf, selection }, arm, index)}
      {const share = $derived(shareOf(arm))}
      {#if !share?.n}
        –
      {:else if linkTo}
        <a href={linkTo({ ...selection, arm: index })}><Rate {share} /></a>
      {:else}
        <Rate {share} />
      {/if}
    {/snippet}
  </ArmTable>
{/if}

<style>
  a:not(:hover) {
    text-decoration: none;
  }
</style>
