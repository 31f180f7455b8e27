<!-- @component Has a model check each write's objects, after showing what that will cost. -->
<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import { isActive } from '../../../engine/run/schema/status';
  import type { AuditOverview } from '../../../engine/studies/audit/schema/report';
  import { lab } from '../../../workers/client';
  import AskModel from './AskModel.svelte';
  import ReviewCard from './ReviewCard.svelte';

  let { audit }: { audit: AuditOverview } = $props();
  const id = $derived(audit.id);
  const lastAsked = $derived(audit.reviews.find((review) => review.model));
  const isBusy = $derived(audit.reviews.some(isActive));
</script>

{#each audit.reviews as review (review.run)}<ReviewCard {review} />{/each}

<AskModel
  {id}
  {lastAsked}
  {isBusy}
  estimateFor={lab.estimateReview}
  start={lab.startReview}
  words={{
    title: 'Ask a model whether each write chose the right object',
    sends:
      'This sends each conversation, up to the write, to the provider that you name. Nothing else in the audit leaves this browser unless you ask.',
    busy: 'A review is under way. It goes on if you leave this screen.',
    cap: "Each model's review has a cap of its own, which counts all that it has spent on these traces.",
    button: 'Ask the model',
  }}
>
  {#snippet calls({ episodes })}One call for each of {counted(episodes, 'write')}.{/snippet}
</AskModel>
