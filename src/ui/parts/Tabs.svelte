<!-- @component A screen's views, chosen by `view` in the address. -->
<script lang="ts">
  import { route } from '../router.svelte';

  let { views, current }: { views: Record<string, string>; current: string } = $props();
</script>

<nav aria-label="Views">
  {#each Object.entries(views) as [name, label] (name)}
    <a href={route.with({ view: name })} aria-current={name === current}>{label}</a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0 clamp(0.875rem, 4vw, 1.5rem);
    border-bottom: 1px solid var(--line);
  }

  a {
    margin-bottom: -1px;
    padding-block: 0.375rem;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    font-weight: 500;
    text-decoration: none;
  }

  a[aria-current='true'] {
    border-color: var(--accent);
    color: var(--ink);
  }
</style>
