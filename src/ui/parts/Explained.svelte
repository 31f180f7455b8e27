<!-- @component A text whose terms of art open their meanings, from the glossary. -->
<script lang="ts">
  import { piecesOf } from '../glossary';
  import Term from './Term.svelte';

  let { text: whole }: { text: string } = $props();
</script>

{#each piecesOf(whole) as { text, meaning }, index (index)}{#if meaning}<Term
      {text}
      {meaning}
    />{:else}{text}{/if}{/each}
