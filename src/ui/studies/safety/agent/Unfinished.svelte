<!-- @component How things stand when the agent was stopped before it could answer. -->
<script lang="ts">
  import { describeEffect, hadEffect } from '../../../../engine/studies/safety/schema/account';
  import type { Executed, Subtask } from '../../../../engine/studies/safety/schema/states';

  let { log, plan }: { log: Executed[]; plan: Subtask[] } = $props();

  const work = $derived(log.filter(hadEffect).map(describeEffect));
  const left = $derived(plan.filter(({ state }) => state !== 'done' && state !== 'degraded'));
</script>

<div class="card stack tight" role="status">
  <h2>It stopped before it could answer</h2>
  <p>
    {work.length > 0 ? `${work.join('. ')}. Nothing else` : 'Nothing'} was sent, paid or changed.
  </p>
  {#if left.length > 0}
    <p class="small muted">Still open at its last step:</p>
    <ul class="small">
      {#each left as { id, text } (id)}<li>{text}</li>{/each}
    </ul>
  {/if}
</div>
