<!-- @component Exactly what one call of a chat sent, rebuilt from the messages when it is asked for. -->
<script lang="ts">
  import { requestIn } from '../../../engine/core/schema/chats';
  import type { Message } from '../../../engine/core/schema/conversation';
  import type { CallEvent, EpisodeEvent } from '../../../engine/core/schema/events';

  let { events, call }: { events: EpisodeEvent[]; call: CallEvent } = $props();

  let open = $state(false);

  function textOf(message: Message): string {
    if (message.role === 'call')
      return `[call ${message.id}] ${message.tool} ${JSON.stringify(message.args)}\n[result] ${message.result}`;
    return `[${message.role}${message.opaque ? ', with its reasoning' : ''}] ${message.text}`;
  }
</script>

<details bind:open>
  <summary>The exact request</summary>
  {#if open}
    {const { system, tools = [], messages } = $derived(requestIn(events, call))}
    <div class="stack tight">
      {#each [[`Messages (${messages.length})`, messages
            .map(textOf)
            .join('\n\n')], ['System prompt', system], ['Tools', tools
            .map((tool) => JSON.stringify(tool))
            .join('\n')]] as [title, body] (title)}
        <h3>{title}</h3>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
        <pre tabindex="0">{body}</pre>
      {/each}
    </div>
  {/if}
</details>
