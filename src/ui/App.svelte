<script lang="ts">
  import { untrack } from 'svelte';
  import { importer } from './files.svelte';
  import DropZone from './parts/DropZone.svelte';
  import ImportStatus from './parts/ImportStatus.svelte';
  import Lazy from './parts/Lazy.svelte';
  import Notice from './parts/Notice.svelte';
  import UpdateNotice from './parts/UpdateNotice.svelte';
  import { route, sectionOf, SECTIONS, to } from './router.svelte';
  import Home from './screens/home/Home.svelte';

  const id = $derived(route.path.split('/')[1]);
  const [, run, episode] = $derived(/^run\/([\w-]+)(?:\/episode\/(\d+))?$/.exec(route.path) ?? []);

  function arrive(main: HTMLElement): void {
    untrack(() => importer.noteArrival());
    window.scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
</script>

<header>
  <button class="skip" onclick={() => document.querySelector('main')?.focus()}>
    Skip to content
  </button>
  <nav aria-label="Main">
    <a class="brand" href={to.home()}>
      <img src="./icon.svg" alt="" width="22" height="22" /><span>Faultline</span>
    </a>
    {#each SECTIONS as { href, label } (href)}
      <a {href} aria-current={sectionOf(route.path)?.href === href ? 'page' : undefined}>{label}</a>
    {/each}
    <button onclick={() => importer.choose()}>Import</button>
  </nav>
</header>

<UpdateNotice />
<ImportStatus />
{#key route.path}
  <main class="stack" tabindex="-1" {@attach arrive}>
    {#if route.path === ''}
      <Home />
    {:else if route.path === 'setup'}
      <Lazy screen={import('./screens/setup/Setup.svelte')} props={{}} />
    {:else if route.path === 'open'}
      <Lazy screen={import('./screens/open/Open.svelte')} props={{}} />
    {:else if route.path === 'settings'}
      <Lazy screen={import('./screens/settings/Settings.svelte')} props={{}} />
    {:else if /^playbooks(\/[\w-]+)?$/.test(route.path)}
      <Lazy screen={import('./screens/playbooks/Playbooks.svelte')} props={{ id }} />
    {:else if /^agent(\/[\w-]+)?$/.test(route.path)}
      <Lazy screen={import('./studies/safety/agent/Agent.svelte')} props={{ id }} />
    {:else if /^audit(\/[\w-]+(\/episode\/\d+)?)?$/.test(route.path)}
      <Lazy screen={import('./studies/audit/Audit.svelte')} props={{ path: route.path }} />
    {:else if route.path === 'workflows'}
      <Lazy screen={import('./studies/collapse/workflows/Workflows.svelte')} props={{}} />
    {:else if route.path === 'published'}
      <Lazy screen={import('./studies/collapse/published/Published.svelte')} props={{}} />
    {:else if run && episode}
      <Lazy
        screen={import('./screens/episode/Episode.svelte')}
        props={{ id: run, number: Number(episode) }}
      />
    {:else if run}
      <Lazy screen={import('./screens/run/Run.svelte')} props={{ id: run }} />
    {:else}
      <h1>Nothing here</h1>
      <Notice>This address names no screen. <a href={to.home()}>Go to Home</a>.</Notice>
    {/if}
  </main>
{/key}
<DropZone />

<style>
  header {
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }

  nav,
  main {
    max-width: 76rem;
    margin: 0 auto;
    padding-inline: clamp(0.75rem, 3vw, 2rem);
  }

  nav {
    display: flex;
    align-items: center;
    gap: clamp(0.875rem, 2.5vw, 1.5rem);
    height: 3.5rem;
    font-size: 0.875rem;
    white-space: nowrap;
  }

  nav a {
    color: var(--muted);
    font-weight: 500;
    text-decoration: none;
  }

  nav a:hover,
  nav a[aria-current],
  nav .brand {
    color: var(--ink);
  }

  nav .brand {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    margin-right: auto;
    font-size: 1rem;
    font-weight: 650;
  }

  main {
    padding-block: 1.75rem 4rem;
  }

  .skip {
    position: absolute;
    top: 0.625rem;
    left: 0.75rem;
  }

  .skip:not(:focus) {
    translate: 0 -4rem;
  }

  /* The links drop to a line of their own. */
  @media (width < 52rem) {
    nav {
      flex-wrap: wrap;
      justify-content: space-between;
      gap: 0 0.5rem;
      height: auto;
      padding-top: 0.5rem;
      font-size: var(--small);
    }

    nav::after {
      content: '';
      width: 100%;
    }

    nav a:not(.brand) {
      order: 1;
      padding-block: 0.625rem;
    }

    nav a[href='#/']:not(.brand) {
      display: none;
    }
  }
</style>
