<script lang="ts">
  import Explained from '../../parts/Explained.svelte';

  let { report }: { report: { caveats: string[] } } = $props();
</script>

{#if report.caveats.length > 0}
  <p class="small muted">
    <strong>Keep in mind.</strong>
    <Explained text={report.caveats.join(' ')} />
  </p>
{/if}

<style>
  p {
    padding-top: 0.875rem;
    border-top: 1px solid var(--line);
  }

  strong {
    color: var(--ink);
    font-weight: 550;
  }
</style>
