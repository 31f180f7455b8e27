<!-- @component Has a model check each write's objects, after showing what that will cost. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '../../../engine/core/schema/errors';
  import { counted } from '../../../engine/core/schema/words';
  import { check } from '../../../engine/core/schema/zod';
  import { originOf } from '../../../engine/models/schema/endpoints';
  import { isActive } from '../../../engine/run/schema/status';
  import type { AuditOverview } from '../../../engine/studies/audit/schema/report';
  import { reviewOptions, type ReviewOptions } from '../../../engine/studies/audit/schema/review';
  import { lab } from '../../../workers/client';
  import { Attempt, live, typingPause } from '../../async.svelte';
  import CapFields from '../../forms/CapFields.svelte';
  import { followedCaps } from '../../forms/caps.svelte';
  import {
    draftOfModel,
    modelOf,
    openingCaps,
    requireCap,
    withoutBlanks,
  } from '../../forms/drafts';
  import { KeyDrafts } from '../../forms/keys.svelte';
  import ModelFields from '../../forms/ModelFields.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { costRange } from '../../wording';
  import ReviewCard from './ReviewCard.svelte';

  let { audit }: { audit: AuditOverview } = $props();
  const id = $derived(audit.id);
  const lastAsked = $derived(audit.reviews.find((review) => review.model));
  const isBusy = $derived(audit.reviews.some(isActive));

  const earlier = untrack(() => lastAsked?.model ?? undefined);
  // A set may have come from someone else's export, with their endpoint in it.
  const keys = new KeyDrafts(!earlier);
  let model = $state(draftOfModel(earlier));
  const caps = followedCaps(() => openingCaps(lastAsked ?? {}));
  const asking = new Attempt();
  // The screen may have opened just before the review that it started was stored.
  $effect(() => {
    const stored = lastAsked?.model;
    if (stored && untrack(() => !model.id)) model = draftOfModel(stored);
  });

  const { options, error } = $derived.by((): { options?: ReviewOptions; error?: string } => {
    try {
      return model.id
        ? { options: check(reviewOptions, { ...withoutBlanks(caps.value), model: modelOf(model) }) }
        : {};
    } catch (thrown) {
      return { error: messageOf(thrown) };
    }
  });
  const estimate = live(
    async () => {
      const [asked, isIdle] = [options, !isBusy];
      await typingPause();
      return asked && asked === options && isIdle ? lab.estimateReview(id, asked) : undefined;
    },
    () => id,
  );

  async function ask(): Promise<void> {
    if (!options) return;
    requireCap(options);
    await lab.startReview(id, {
      ...options,
      ...(await keys.commit([originOf(options.model)])),
    });
  }
</script>

{#each audit.reviews as review (review.run)}<ReviewCard {review} />{/each}

<div class="split">
  <section class="card stack">
    <div class="stack tight">
      <h2>Ask a model whether each write chose the right object</h2>
      <p class="small muted">
        This sends each conversation, up to the write, to the provider that you name. Nothing else
        in the audit leaves this browser.
      </p>
    </div>
    <ModelFields bind:model {keys} />
  </section>

  <section class="card stack">
    <h2>What it will take</h2>
    {#if isBusy}
      <p class="small muted">A review is under way. It goes on if you leave this screen.</p>
    {:else if estimate.value?.episodes}
      <div class="stack tight">
        <p class="finding"><strong>{costRange(estimate.value)}</strong></p>
        <p class="small muted">
          One call for each of {counted(estimate.value.episodes, 'write')}. Reasoning tokens come on
          top.
        </p>
      </div>
    {:else}
      <p class="small muted">
        {#if !options}Name a model to see the cost.{:else if estimate.value}No write is left to ask
          this model about.{:else if !estimate.error}Estimating…{/if}
      </p>
    {/if}
    <CapFields bind:caps={caps.value} />
    <p class="small muted">
      Each model's review has a cap of its own, which counts all that it has spent on these traces.
    </p>
    <Problem error={error ?? asking.error ?? estimate.error} />
    <button
      class="primary"
      disabled={asking.busy || isBusy || !estimate.value?.episodes}
      onclick={() => asking.run(ask)}
    >
      Ask the model
    </button>
  </section>
</div>
