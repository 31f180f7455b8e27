<script lang="ts">
  import { parameterOf, type ScienceId } from '../../../../engine/playbook/schema/parameters';
  import type { Dream } from '../../../../engine/studies/memory/schema/offline';

  let { world, dreams }: { world: ScienceId; dreams: Dream[] } = $props();

  function supposed({ parameters }: Dream): string {
    const values = Object.entries(parameters).map(([name, value]) => {
      const { title, unit } = parameterOf(world, name);
      return `${title} ${value.toFixed(2)} ${unit}`.trim();
    });
    return values.join('; ');
  }
</script>

<section class="card stack tight">
  <div class="row">
    <h2>1. Dream</h2>
    <span class="tag fault">synthetic</span>
  </div>
  <p class="small muted">
    Experiments in {dreams.length} worlds that were drawn from what this playbook believes. They show
    what it expects, and add examples to the fine-tuning file. They are not real evidence, so no rule
    rests on them.
  </p>
  <details>
    <summary>Read the dreams</summary>
    <div class="stack">
      {#each dreams as dream, index (dream.id)}
        <div class="stack tight">
          <p class="small"><strong>Dream {index + 1}</strong> supposes: {supposed(dream)}.</p>
          <pre>{dream.log}</pre>
        </div>
      {/each}
    </div>
  </details>
</section>

<style>
  pre {
    max-height: none;
    white-space: pre-wrap;
  }
</style>
