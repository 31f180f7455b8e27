<script lang="ts">
  import type { PlaybookOutline } from '../../../engine/playbook/schema/library';
  import { route } from '../../router.svelte';
  import { whole } from '../../wording';
  import { sectionTitle } from './labels';

  let { playbook, current }: { playbook: PlaybookOutline; current: string | undefined } = $props();

  const AT_A_TIME = 50;
  let shown = $state(AT_A_TIME);
  const links = $derived([
    { name: undefined, entries: playbook.entries },
    ...playbook.sections.slice(0, shown),
  ]);
</script>

<nav aria-label="Sections">
  {#each links as { name, entries } (name)}
    <a href={route.with({ section: name })} aria-current={name === current}>
      <span>{name === undefined ? 'All sections' : sectionTitle(name)}</span>
      <span class="muted number">{whole(entries)}</span>
    </a>
  {/each}
  {#if playbook.sections.length > shown}
    <button class="compact" onclick={() => (shown += AT_A_TIME)}>More sections</button>
  {/if}
</nav>

<style>
  nav {
    display: grid;
    gap: 0.125rem;
    font-size: 0.875rem;

    @media (width < 60rem) {
      max-height: 10rem;
      overflow-y: auto;
    }
  }

  a {
    display: flex;
    justify-content: space-between;
    gap: 0.75rem;
    padding: 0.4rem 0.75rem;
    border-radius: var(--radius);
    color: inherit;
    text-decoration: none;
    overflow-wrap: anywhere;
    outline-offset: -2px;

    &:hover {
      background: var(--sunken);
    }

    &[aria-current='true'] {
      background: var(--accent-wash);
      font-weight: 550;
    }
  }
</style>
