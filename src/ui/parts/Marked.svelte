<!-- @component Text with the first sighting of a value marked. -->
<script lang="ts">
  let { body, mark = '' }: { body: string; mark?: string } = $props();

  const wanted = $derived(mark.replace(/^[#@+]/, '').toLowerCase());
  const start = $derived(wanted ? body.toLowerCase().indexOf(wanted) : -1);
  const end = $derived(start + wanted.length);
</script>

{#if start < 0}{body}{:else}{body.slice(0, start)}<mark>{body.slice(start, end)}</mark>{body.slice(
    end,
  )}{/if}

<style>
  mark {
    padding: 0 0.125rem;
    border-radius: 3px;
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
