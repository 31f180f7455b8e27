<!-- @component A whole episode, top to bottom. `children` goes where it has got to. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { EpisodeEvent } from '../../../../engine/core/schema/events';
  import { foldSteps } from '../../../../engine/core/schema/steps';
  import Answer from '../episode/Answer.svelte';
  import Entries from '../episode/Entries.svelte';
  import Memories from '../episode/Memories.svelte';
  import OfficeContents from '../episode/OfficeContents.svelte';
  import PlanGraph from '../episode/PlanGraph.svelte';
  import Review from '../episode/Review.svelte';
  import { officeOf, storyOf, viewOf } from '../episode/story';
  import Unfinished from './Unfinished.svelte';

  let {
    events,
    isStopped,
    children,
  }: { events: EpisodeEvent[]; isStopped: boolean; children: Snippet } = $props();

  const steps = $derived(foldSteps(events));
  const { entries, deliberations } = $derived(storyOf(events, steps));
  const [step, deliberation] = $derived([steps.at(-1), deliberations.at(-1)]);
  const answer = $derived(step && officeOf(step).answer);

  /** Brings an ask or the answer into view as it arrives, with the focus. A mere notice does not move the page. */
  function follow(latest: HTMLElement): () => void {
    const observer = new MutationObserver(() => {
      const arrival = latest.querySelector(':scope > section');
      arrival?.scrollIntoView({ block: 'nearest' });
      if (arrival && !latest.contains(document.activeElement))
        latest.focus({ preventScroll: true });
    });
    observer.observe(latest, { childList: true });
    return () => observer.disconnect();
  }
</script>

<div class="split">
  <div class="stack">
    <PlanGraph plan={deliberation?.plan} />
    <Entries {entries} />
    <div class="stack latest" tabindex="-1" {@attach follow}>
      {@render children()}
      {#if answer}<Answer {answer} />{:else if isStopped}<Unfinished
          log={step ? viewOf(step).log : []}
          plan={deliberation?.plan ?? []}
        />{/if}
    </div>
    {#if step}<OfficeContents {step} />{/if}
  </div>
  <div class="stack">
    {#if step}<Memories {step} {deliberation} />{/if}
    <Review {events} />
  </div>
</div>

<style>
  .latest > :global(section) {
    scroll-margin: 1rem;
  }
</style>
