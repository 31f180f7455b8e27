<!-- @component Puts a question about the traces to a model, after showing what that will cost. -->
<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import { isActive } from '../../../engine/run/schema/status';
  import type { AuditOverview } from '../../../engine/studies/audit/schema/report';
  import type { ReviewOptions, Subject } from '../../../engine/studies/audit/schema/review';
  import { lab } from '../../../workers/client';
  import Checkbox from '../../forms/Checkbox.svelte';
  import NumberInput from '../../forms/NumberInput.svelte';
  import Choices from '../../parts/Choices.svelte';
  import { route } from '../../router.svelte';
  import AskModel from './AskModel.svelte';
  import InquiryCard from './InquiryCard.svelte';
  import ReviewCard from './ReviewCard.svelte';

  let { audit }: { audit: AuditOverview } = $props();
  const id = $derived(audit.id);

  const QUESTIONS: Record<Subject, Record<'choice' | 'title' | 'sent' | 'noun', string>> = {
    writes: {
      choice: 'Was each write right?',
      title: 'Ask a model whether each write chose the right object',
      sent: 'the system prompt and each conversation, up to the write',
      noun: 'write',
    },
    failures: {
      choice: 'Where did it go wrong?',
      title: 'Ask a model for the first step that could not be recovered from',
      sent: "each trace that failed or has no outcome, whole, with its system prompt and the audit's findings",
      noun: 'trace',
    },
    lessons: {
      choice: 'What do the failures teach?',
      title: 'Have a model write a playbook from the failures',
      sent: "each failed trace, whole, with its system prompt and the audit's findings",
      noun: 'trace',
    },
  };
  const SUBJECTS = Object.keys(QUESTIONS) as Subject[];
  const about = $derived(SUBJECTS.find((name) => name === route.text('about')) ?? 'writes');
  const { title, sent, noun } = $derived(QUESTIONS[about]);
  const inquiries = $derived(audit.inquiries.filter((one) => one.about === about));
  const asked = $derived(about === 'writes' ? audit.reviews : inquiries);

  let limit = $state<number>();
  let hideKey = $state(false);
  const extras: Partial<ReviewOptions> = $derived(
    about === 'writes' ? {} : { about, limit, hideKey },
  );
</script>

<Choices
  label="Questions"
  options={SUBJECTS}
  current={about}
  hrefOf={(next) => route.with({ about: next })}
  textOf={(name) => QUESTIONS[name].choice}
/>
{#if about === 'writes'}
  {#each audit.reviews as review (review.run)}<ReviewCard {review} />{/each}
{:else}
  {#each inquiries as { run } (run)}<InquiryCard id={run} />{/each}
{/if}

<AskModel
  {id}
  {extras}
  lastAsked={asked.find(({ model }) => model)}
  isBusy={asked.some(isActive)}
  estimateFor={lab.estimateReview}
  start={lab.startReview}
  words={{
    title,
    sends: `This sends ${sent}, to the provider that you name. Nothing else in the audit leaves this browser unless you ask.`,
    busy: 'A review is under way. It goes on if you leave this screen.',
    none: `No ${noun} is left to ask this model about.`,
    cap: "Each model's review has a cap of its own, which counts all that it has spent on these traces.",
    button: 'Ask the model',
  }}
>
  {#snippet calls({ episodes })}{about === 'lessons' ? 'Two calls' : 'One call'} for each of {counted(
      episodes,
      noun,
    )}.{/snippet}
  {#if about !== 'writes'}
    <div class="fields">
      <NumberInput
        label="At most this many traces"
        placeholder="all"
        name="limit"
        bind:value={limit}
      />
    </div>
    {#if audit.bases.expected > 0}<Checkbox
        label="Keep the expected calls from the model"
        bind:checked={hideKey}
      />{/if}
  {/if}
</AskModel>
