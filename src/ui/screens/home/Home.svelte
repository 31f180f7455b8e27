<script lang="ts">
  import { STUDIES } from '../../studies';
  import OwnAgent from './OwnAgent.svelte';
  import RunList from './RunList.svelte';
</script>

<svelte:head><title>Faultline</title></svelte:head>

<div class="stack tight hero">
  <h1>Find where an agent's picture of the world breaks.</h1>
  <p class="muted">
    A lab that runs in your browser, with no server and no account. Your key goes only to your
    provider.
  </p>
</div>

{#each Object.values(STUDIES) as { title, Card } (title)}<Card />{/each}

<OwnAgent />

<RunList />

<style>
  .hero {
    margin-block: clamp(0rem, 2vw, 1.5rem);
  }

  h1 {
    font-size: clamp(1.625rem, 4vw, 2.25rem);
  }
</style>
