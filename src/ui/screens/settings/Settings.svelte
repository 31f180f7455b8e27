<script lang="ts">
  import Documents from '../../studies/safety/library/Documents.svelte';
  import Embeddings from '../../studies/safety/library/Embeddings.svelte';
  import ScenarioSets from '../../studies/safety/library/ScenarioSets.svelte';
  import Keys from './Keys.svelte';
  import Models from './Models.svelte';
  import Storage from './Storage.svelte';
</script>

<svelte:head><title>Settings · Faultline</title></svelte:head>

<h1>Settings</h1>
<div class="split">
  <div class="stack">
    <Models />
    <Keys />
    <section class="card stack">
      <h2>Your documents</h2>
      <Documents />
    </section>
    <ScenarioSets />
  </div>
  <div class="stack">
    <Storage />
    <section class="card stack">
      <h2>Sentence embeddings</h2>
      <Embeddings />
    </section>
  </div>
</div>
