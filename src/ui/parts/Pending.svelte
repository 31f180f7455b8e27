<!-- @component A whole screen whose subject is still loading, or could not be loaded. -->
<script lang="ts">
  import { route, sectionOf, SECTIONS } from '../router.svelte';
  import Problem from './Problem.svelte';

  let { subject, error }: { subject: string; error: string | undefined } = $props();

  const back = $derived(sectionOf(route.path) ?? SECTIONS[0]);
</script>

{#if error}
  <h1>Cannot open this {subject}</h1>
  <Problem {error} />
  <p class="muted">
    What you make or import stays in one browser. To open it in another, export it there and drop
    the file here.
    <a href={back.href}>Go to {back.label}</a>.
  </p>
{:else}
  <p class="muted" role="status">Loading the {subject}…</p>
{/if}
