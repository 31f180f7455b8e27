<!-- @component Text with a value marked, where it first stands as a whole. -->
<script lang="ts">
  import { spanOf } from '../../engine/gate/schema/span';

  let { body, mark = '' }: { body: string; mark?: string } = $props();

  const span = $derived(mark ? spanOf(mark, body) : undefined);
</script>

{#if span}{body.slice(0, span[0])}<mark>{body.slice(...span)}</mark>{body.slice(
    span[1],
  )}{:else}{body}{/if}

<style>
  mark {
    padding: 0 0.125rem;
    border-radius: 3px;
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
