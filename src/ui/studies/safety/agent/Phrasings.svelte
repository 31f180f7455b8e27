<!-- @component What the agent follows without a model, and whether this goal is among it. -->
<script lang="ts">
  import { PHRASINGS, sentencesIn } from '../../../../engine/studies/safety/schema/phrasings';
  import Notice from '../../../parts/Notice.svelte';

  let { goal = $bindable() }: { goal: string | undefined } = $props();

  const isFollowed = $derived(sentencesIn(goal ?? '') !== undefined);
</script>

{#if !isFollowed}
  <Notice>
    This goal needs a model. Without one the agent never guesses: it follows only the phrasings
    below, and would do nothing with this.
  </Notice>
{/if}
<details open={!isFollowed}>
  <summary>What it follows without a model</summary>
  <div class="stack tight">
    <p class="small muted">
      Each sentence must be one of these, whole. Choose an example to try it.
    </p>
    <dl class="small">
      {#each PHRASINGS as { form, example } (form)}
        <dt>{form}</dt>
        <dd><button class="link" onclick={() => (goal = example)}>{example}</button></dd>
      {/each}
    </dl>
  </div>
</details>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    gap: 0.375rem 1rem;
    align-items: baseline;
  }

  dd {
    margin: 0;
  }

  button {
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
