<!-- @component Every setting in which a spec's arms differ, so that none is compared unseen. -->
<script lang="ts">
  import { armsInWords, listDifferences } from '../../../engine/studies/schema/differences';
  import type { Spec } from '../../../engine/studies/schema/spec';

  let { spec }: { spec: Spec } = $props();

  const differences = $derived(listDifferences(spec));
  const heading = $props.id();
</script>

<section class="stack tight small" aria-labelledby={heading}>
  <h3 id={heading}>How the arms differ</h3>
  {#if differences.length === 0}
    <p class="muted">They do not differ, so any gap between them will be chance.</p>
  {:else}
    <dl>
      {#each differences as { setting, sides }, row (row)}
        <dt class="muted">{setting}</dt>
        <dd>
          {#each sides as { value, arms } (arms[0])}
            <div>{value} <span class="muted">· {armsInWords(arms)}</span></div>
          {/each}
        </dd>
      {/each}
    </dl>
  {/if}
</section>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(35%) 1fr;
    gap: 0.375rem 1rem;
    margin: 0;
  }

  dt::first-letter {
    text-transform: uppercase;
  }

  dd {
    margin: 0;
    overflow-wrap: anywhere;
  }
</style>
