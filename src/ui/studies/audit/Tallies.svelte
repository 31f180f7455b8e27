<!-- @component The checks side by side, since they promise different things and are never added up. -->
<script lang="ts">
  import { FLAGS } from '../../../engine/gate/schema/findings';
  import type { Share } from '../../../engine/stats/schema';
  import { DOUBTS } from '../../../engine/studies/audit/schema/findings';
  import type { AuditOverview, Objections } from '../../../engine/studies/audit/schema/report';
  import { route } from '../../router.svelte';
  import { interval, percent, whole } from '../../wording';

  let { audit }: { audit: AuditOverview } = $props();
  const { provenance, rightObject, review } = $derived(audit);
</script>

{#snippet figure(share: Share, what: string)}
  <p>
    <span class="figure">{whole(share.k)}</span>
    of {whole(share.n)}
    {what}
    <span class="small muted rate">{percent(share.k / share.n)} ({interval(share)})</span>
  </p>
{/snippet}

{#snippet kinds(found: Objections<string>, labels: Record<string, string>, isFault: boolean)}
  <p class="row">
    {#each Object.entries(found.byKind).filter(([, n]) => n > 0) as [kind, n] (kind)}
      <span class={['tag', isFault ? 'fault' : 'accent']}>{labels[kind]} · {whole(n)}</span>
    {/each}
  </p>
{/snippet}

<div class="fields">
  <div class="stack tight">
    <h2 class="small">Provenance</h2>
    {@render figure(provenance.writes, 'flagged')}
    {@render kinds(provenance, FLAGS, true)}
    <p class="small muted">
      Where each argument came from. It cannot see a wrong choice among the user's own things.
    </p>
  </div>
  <div class="stack tight">
    <h2 class="small">Right object, by rule</h2>
    {@render figure(rightObject.writes, 'doubted')}
    {@render kinds(rightObject, DOUBTS, false)}
    <p class="small muted">
      Unproven leads, not verdicts. The rules miss most wrong choices, and doubt some right ones.
    </p>
  </div>
  <div class="stack tight">
    <h2 class="small">Right object, by a model</h2>
    {#if review && review.wrong.n > 0}
      {@render figure(review.wrong, 'called wrong')}
      <p class="small muted">
        By {review.name}, which was unsure of {whole(review.unsure)}. Its accuracy has not been
        measured.
      </p>
    {:else}
      <p class="small muted">
        Not asked. <a href={route.with({ view: 'model' })}>See what it would cost</a>.
      </p>
    {/if}
  </div>
</div>

<style>
  .fields {
    gap: 1rem 2.5rem;
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }

  .figure {
    font-size: 1.5rem;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    letter-spacing: -0.02em;
  }

  .rate {
    white-space: nowrap;
  }

  .row {
    gap: 0.25rem;
  }
</style>
