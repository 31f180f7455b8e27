<!-- @component The conversation of an episode that was played as a chat. -->
<script lang="ts">
  import { chatIn, unansweredIn } from '../../../../engine/core/schema/chats';
  import type { EpisodeEvent } from '../../../../engine/core/schema/events';
  import Conversation from '../../../parts/Conversation.svelte';

  let { events, step, seek }: { events: EpisodeEvent[]; step: number; seek(step: number): void } =
    $props();

  const chat = $derived(chatIn(events));
  const ending = $derived(unansweredIn(events));
  const lastStep = $derived(events.filter(({ type }) => type === 'act').length - 1);
</script>

{#if chat}
  <section class="stack tight">
    <h2>Conversation</h2>
    <Conversation
      system={chat.system}
      messages={[...chat.messages, ...ending]}
      steps={[...chat.steps, ...ending.map((_, index) => (index === 0 ? lastStep : undefined))]}
      {step}
      {seek}
      noResult="The agent was sent nothing after this."
    />
  </section>
{/if}
