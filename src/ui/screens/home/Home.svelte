<script lang="ts">
  import { STUDIES } from '../../studies';
  import Mistake from './Mistake.svelte';
  import RunList from './RunList.svelte';
  import WaysIn from './WaysIn.svelte';
</script>

<svelte:head><title>Faultline</title></svelte:head>

<div class="stack tight hero">
  <h1>Find where an agent's picture of the world breaks.</h1>
  <p class="muted">
    A lab that runs in your browser, with no server and no account. Your key goes only to your
    provider.
  </p>
</div>

<Mistake />
<WaysIn />
<RunList />

<h2 id="studies" tabindex="-1">The three studies</h2>
{#each Object.values(STUDIES) as { title, Card } (title)}<Card />{/each}

<style>
  .hero {
    margin-block: clamp(0rem, 2vw, 1.5rem);
  }

  h2 {
    padding-top: 1.5rem;
    font-size: 1.3125rem;
  }

  h1 {
    font-size: clamp(1.625rem, 4vw, 2.25rem);
  }
</style>
