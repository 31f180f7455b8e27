<script lang="ts">
  import { counted } from '../../../engine/schema/words';
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import { download } from '../../files.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { to } from '../../router.svelte';

  const sets = live(lab.scenarioSets);
  const change = new Attempt();
</script>

{#if sets.value?.length}
  <section class="card stack">
    <h2>Scenario sets</h2>
    {#each sets.value as { id, title, pairs } (id)}
      <div class="row apart small">
        <p>
          <a href={to.scenarios(id)}>{title}</a> <span class="tag">{counted(pairs, 'pair')}</span>
        </p>
        <div class="row">
          <button
            class="compact"
            aria-label="Export {title}"
            onclick={() => change.run(async () => download(await lab.exportFile(id)))}
          >
            Export
          </button>
          <button
            class="compact"
            aria-label="Remove {title}"
            onclick={() => change.run(() => lab.remove(id))}
          >
            Remove
          </button>
        </div>
      </div>
    {/each}
    <Problem error={change.error} />
  </section>
{/if}
