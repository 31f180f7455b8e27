<!-- @component The conversation of an episode that was played as a chat. -->
<script lang="ts">
  import { chatIn } from '../../../../engine/core/schema/chats';
  import type { Message } from '../../../../engine/core/schema/conversation';
  import { actionText, type EpisodeEvent } from '../../../../engine/core/schema/events';
  import Conversation from '../../../parts/Conversation.svelte';

  let { events, step, seek }: { events: EpisodeEvent[]; step: number; seek(step: number): void } =
    $props();

  const chat = $derived(chatIn(events));
  /** The action that ended the episode was never answered, and so is in no message. */
  const ending = $derived.by((): Message[] => {
    const last = events.findLast(({ type }) => type === 'act' || type === 'chat');
    const call = last?.type === 'act' && /^(\w+)\((.*)\)$/.exec(actionText(last.action));
    if (!call) return [];
    return [
      {
        role: 'call',
        tool: call[1] ?? '',
        args: { all: call[2] ?? '' },
        result: null,
        failed: false,
        parallel: false,
      },
    ];
  });
  const lastStep = $derived(events.filter(({ type }) => type === 'act').length - 1);
</script>

{#if chat}
  <section class="stack tight">
    <h2>Conversation</h2>
    <Conversation
      system={chat.system}
      messages={[...chat.messages, ...ending]}
      steps={[...chat.steps, ...ending.map(() => lastStep)]}
      {step}
      {seek}
      noResult="The agent was sent nothing after this."
    />
  </section>
{/if}
