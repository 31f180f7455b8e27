<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import type { VerificationDetail } from '../../../engine/run/schema/report';
  import Notice from '../../parts/Notice.svelte';
  import { to } from '../../router.svelte';

  let { id, verification }: { id: string; verification: VerificationDetail } = $props();
  const { episodes, mismatches, skipped, first } = $derived(verification);
</script>

<Notice fault={mismatches > 0}>
  <div class="stack tight">
    <p>
      {#if episodes > 0}
        Played the recorded actions of {counted(episodes, 'episode')} in freshly built worlds:
        <strong>{mismatches === 0 ? 'every step matches' : `${mismatches} did not match`}</strong>.
      {:else}
        There is nothing to verify.
      {/if}
      {#if skipped > 0}{counted(skipped, 'episode')} had no steps to play.{/if}
    </p>
    {#each first as { episode, step, what, recorded, rebuilt } (episode)}
      <p>
        <a href={to.episode(id, episode, step)}>Episode {episode}, step {step}</a> differs in {what}.
        Recorded: <code>{recorded || 'nothing'}</code>. Rebuilt:
        <code>{rebuilt || 'nothing'}</code>.
      </p>
    {/each}
  </div>
</Notice>
