<!-- @component Has a model check each write's objects, after showing what that will cost. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '../../../engine/core/schema/errors';
  import { counted } from '../../../engine/core/schema/words';
  import { check } from '../../../engine/core/schema/zod';
  import { originOf } from '../../../engine/models/schema/endpoints';
  import type { AuditOverview } from '../../../engine/studies/audit/schema/report';
  import { reviewOptions, type ReviewOptions } from '../../../engine/studies/audit/schema/review';
  import { lab } from '../../../workers/client';
  import { live, typingPause } from '../../async.svelte';
  import CapFields from '../../forms/CapFields.svelte';
  import {
    draftOfModel,
    modelOf,
    openingCaps,
    requireCap,
    withoutBlanks,
  } from '../../forms/drafts';
  import { KeyDrafts } from '../../forms/keys.svelte';
  import ModelFields from '../../forms/ModelFields.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { costRange, dollars, whole } from '../../wording';
  import { reviewAttemptOf } from './review-attempt.svelte';

  let { audit }: { audit: AuditOverview } = $props();
  const id = $derived(audit.id);
  const review = $derived(audit.review);

  const asking = reviewAttemptOf(untrack(() => id));
  const earlier = asking.options?.model ?? untrack(() => review?.model);
  // A set may have come from someone else's export, with their endpoint in it.
  const keys = new KeyDrafts(!earlier);
  let model = $state(draftOfModel(earlier));
  let caps = $state(openingCaps(asking.options ?? {}));
  const ending = $derived(asking.ending);

  const { options, error } = $derived.by((): { options?: ReviewOptions; error?: string } => {
    try {
      return model.id
        ? { options: check(reviewOptions, { ...withoutBlanks(caps), model: modelOf(model) }) }
        : {};
    } catch (thrown) {
      return { error: messageOf(thrown) };
    }
  });
  const estimate = live(
    async () => {
      const [asked, isBusy] = [options, asking.busy];
      await typingPause();
      return asked && asked === options && !isBusy ? lab.estimateReview(id, asked) : undefined;
    },
    () => id,
  );

  async function ask(): Promise<void> {
    if (!options) return;
    requireCap(options);
    [asking.options, asking.ending] = [options, undefined];
    asking.ending = await lab.reviewTraces(id, {
      ...options,
      ...(await keys.commit([originOf(options.model)])),
    });
  }
</script>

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
    {#if asking.busy}
      <progress value={review?.wrong.n ?? 0} max={review?.planned || 1} aria-label="Writes reviewed"
      ></progress>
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
    {#if review}
      <p class="small" aria-live="polite">
        {review.model.id} has answered for {whole(review.wrong.n)} of {counted(
          review.planned,
          'write',
        )}, at {review.spentUsd ? dollars(review.spentUsd) : counted(review.spentTokens, 'token')}.
        That counts against the cap.
      </p>
    {/if}
    <CapFields bind:caps />
    <Problem error={error ?? asking.error ?? estimate.error} />
    {#if ending?.reason}
      <Notice fault={ending.cause !== 'user'}>
        {ending.cause ? '' : `No answer came for ${counted(ending.unanswered, 'write')}.`}
        {ending.reason}
      </Notice>
    {/if}
    {#if asking.busy}
      <button onclick={() => lab.stopReview(id)}>Stop</button>
    {:else}
      <button class="primary" disabled={!estimate.value?.episodes} onclick={() => asking.run(ask)}>
        Ask the model
      </button>
    {/if}
  </section>
</div>
