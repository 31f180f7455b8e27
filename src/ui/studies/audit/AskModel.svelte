<!-- @component A model and its cap, with what asking it will cost before the button that does. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { messageOf } from '../../../engine/core/schema/errors';
  import { check } from '../../../engine/core/schema/zod';
  import { originOf } from '../../../engine/models/schema/endpoints';
  import type { Caps } from '../../../engine/models/schema/ledger';
  import type { ModelSpec } from '../../../engine/models/schema/model';
  import type { Estimate } from '../../../engine/run/schema/report';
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

  interface Props {
    /** Of the set of traces. */
    id: string;
    lastAsked?: Caps & { model?: ModelSpec | null };
    isBusy: boolean;
    /** Options besides the model and its cap. */
    extras?: Partial<ReviewOptions>;
    estimateFor(id: string, options: ReviewOptions): Promise<Estimate>;
    start(id: string, options: ReviewOptions): Promise<unknown>;
    words: Record<'title' | 'sends' | 'busy' | 'cap' | 'button', string> & { none?: string };
    /** Says which calls the cost is of. */
    calls: Snippet<[Estimate]>;
    /** Goes under the model. */
    children?: Snippet;
  }
  let { id, lastAsked, isBusy, extras, estimateFor, start, words, calls, children }: Props =
    $props();

  const earlier = untrack(() => lastAsked?.model ?? undefined);
  // A set may have come from someone else's export, with their endpoint in it.
  const keys = new KeyDrafts(!earlier);
  let model = $state(draftOfModel(earlier));
  const caps = followedCaps(() => openingCaps(lastAsked ?? {}));
  const asking = new Attempt();
  // The screen may have opened just before the run that it started was stored.
  $effect(() => {
    const stored = lastAsked?.model;
    if (stored && untrack(() => !model.id)) model = draftOfModel(stored);
  });

  const { options, error } = $derived.by((): { options?: ReviewOptions; error?: string } => {
    try {
      return model.id
        ? {
            options: check(reviewOptions, {
              ...withoutBlanks({ ...caps.value, ...extras }),
              model: modelOf(model),
            }),
          }
        : {};
    } catch (thrown) {
      return { error: messageOf(thrown) };
    }
  });
  const estimate = live(
    async () => {
      const [asked, isIdle] = [options, !isBusy];
      await typingPause();
      return asked && asked === options && isIdle ? estimateFor(id, asked) : undefined;
    },
    () => id,
  );

  async function ask(): Promise<void> {
    if (!options) return;
    requireCap(options);
    const asked = { ...options, ...(await keys.commit([originOf(options.model)])) };
    await lab.connectModels([asked.model]);
    await start(id, asked);
  }
</script>

<div class="split">
  <section class="card stack">
    <div class="stack tight">
      <h2>{words.title}</h2>
      <p class="small muted">
        {words.sends}
      </p>
    </div>
    <ModelFields bind:model {keys} />
    {@render children?.()}
  </section>

  <section class="card stack">
    <h2>What it will take</h2>
    {#if isBusy}
      <p class="small muted">{words.busy}</p>
    {:else if estimate.value?.episodes}
      <div class="stack tight">
        <p class="finding"><strong>{costRange(estimate.value)}</strong></p>
        <p class="small muted">
          {@render calls(estimate.value)} Reasoning tokens come on top.
        </p>
      </div>
    {:else}
      <p class="small muted">
        {#if !options}Name a model to see the cost.{:else if estimate.value}{words.none}{:else if !estimate.error}Estimating…{/if}
      </p>
    {/if}
    <CapFields bind:caps={caps.value} />
    <p class="small muted">
      {words.cap}
    </p>
    <Problem error={error ?? asking.error ?? estimate.error} />
    <button
      class="primary"
      disabled={asking.busy || isBusy || !estimate.value?.episodes}
      onclick={() => asking.run(ask)}
    >
      {words.button}
    </button>
  </section>
</div>
