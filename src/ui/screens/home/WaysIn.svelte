<script lang="ts">
  import { to } from '../../router.svelte';

  function showStudies(): void {
    const heading = document.getElementById('studies');
    heading?.scrollIntoView();
    heading?.focus();
  }
</script>

<div class="ways">
  <section class="card">
    <h2>Will my model keep track?</h2>
    <p class="small muted">
      Find the largest task that it gets right, on our puzzles or <a href={to.workflows()}>
        your own workflow
      </a>. It uses your key, and stops at the cap that you set.
    </p>
    <a class="button primary" href={to.setup({ preset: 'collapse-model' })}>Test a model</a>
  </section>
  <section class="card">
    <h2>Why does my agent fail?</h2>
    <p class="small muted">
      Drop its logs, and see the causes ranked, each at the step where it happened. It needs no key,
      and nothing is uploaded.
    </p>
    <a class="button primary" href={to.audit()}>Diagnose my logs</a>
  </section>
  <section class="card">
    <h2>What prevents it?</h2>
    <p class="small muted">
      Three studies look at load, memory and safety gates. Each has a demo that takes seconds and
      needs no key.
    </p>
    <button class="primary" onclick={showStudies}>Explore the studies</button>
  </section>
</div>

<style>
  .ways {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 16rem), 1fr));
    gap: 1rem;
  }

  section {
    display: grid;
    grid-template-rows: auto 1fr auto;
    justify-items: start;
    gap: 0.5rem;
  }
</style>
