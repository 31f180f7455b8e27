<!-- @component A whole screen whose subject is still loading, or could not be loaded. -->
<script lang="ts">
  import { to } from '../router.svelte';
  import Problem from './Problem.svelte';

  let { subject, error }: { subject: string; error: string | undefined } = $props();
</script>

{#if error}
  <h1>Cannot open this {subject}</h1>
  <Problem {error} />
  <p class="muted">
    Runs stay in the browser that made them. To see someone else's, import its export.
    <a href={to.home()}>Go to Home</a>.
  </p>
{:else}
  <p class="muted" role="status">Loading the {subject}…</p>
{/if}
