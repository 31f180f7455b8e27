<!-- @component A whole episode, top to bottom. `children` goes where it has got to. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { EpisodeEvent } from '../../../engine/schema/events';
  import { foldSteps } from '../../../engine/schema/steps';
  import Answer from '../../studies/safety/episode/Answer.svelte';
  import Entries from '../../studies/safety/episode/Entries.svelte';
  import Memories from '../../studies/safety/episode/Memories.svelte';
  import OfficeContents from '../../studies/safety/episode/OfficeContents.svelte';
  import PlanGraph from '../../studies/safety/episode/PlanGraph.svelte';
  import Review from '../../studies/safety/episode/Review.svelte';
  import { officeOf, storyOf } from '../../studies/safety/episode/story';

  let { events, children }: { events: EpisodeEvent[]; children: Snippet } = $props();

  const steps = $derived(foldSteps(events));
  const { entries, deliberations } = $derived(storyOf(events, steps));
  const [step, deliberation] = $derived([steps.at(-1), deliberations.at(-1)]);
  const answer = $derived(step && officeOf(step).answer);
</script>

<PlanGraph plan={deliberation?.plan} />
<div class="split">
  <div class="stack">
    <Entries {entries} />
    {@render children()}
    {#if answer}<Answer {answer} />{/if}
    {#if step}<OfficeContents {step} />{/if}
  </div>
  <div class="stack">
    {#if step}<Memories {step} {deliberation} />{/if}
    <Review {events} />
  </div>
</div>
