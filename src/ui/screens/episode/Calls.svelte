<!-- @component What the agent was told at a step, and each exact prompt and reply. -->
<script lang="ts">
  import type { EpisodeEvent } from '../../../engine/core/schema/events';
  import { own } from '../../../engine/core/schema/json';
  import { promptTokens } from '../../../engine/core/schema/messages';
  import type { Step } from '../../../engine/core/schema/steps';
  import { dollars, duration, whole } from '../../wording';
  import SentRequest from './SentRequest.svelte';

  interface Props {
    step: Step;
    events: EpisodeEvent[];
    /** By the leading parts of a call's name. */
    titles: Record<string, string>;
    /** False where the screen draws the observation itself. */
    showsObservation?: boolean;
  }
  let { step, events, titles, showsObservation = true }: Props = $props();

  const briefing = $derived(events.find((event) => event.type === 'start')?.briefing);

  function titleOf(name: string): string {
    const [, slice, inner] = /^slice(\d+)\/(.+)/.exec(name) ?? [];
    if (inner) return `Slice ${slice}: ${titleOf(inner)}`;
    const call = Object.keys(titles).find((start) => `${name}/`.startsWith(`${start}/`)) ?? name;
    const [, round = ''] = name.slice(call.length).split('/');
    return (
      (own(titles, call) ?? call) +
      (call !== 'chat' && /^\d+$/.test(round) ? `, round ${round}` : '') +
      (name.includes('/veto') ? ', after a veto' : '') +
      (name.endsWith('/again') ? ', second try' : '')
    );
  }
</script>

{#snippet text(title: string, body: string)}
  <h3>{title}</h3>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
  <pre tabindex="0">{body}</pre>
{/snippet}

<section class="card stack">
  <h2>{step.calls.length > 0 ? 'Prompts and replies' : 'What the agent was told'}</h2>
  {#if showsObservation}<p class="small">
      <span class="muted">Observation:</span>
      <span style:white-space="pre-line">{step.observation.text}</span>
    </p>{/if}
  {#each step.calls as call, index (index)}
    {const { name, request, reply, reading, problem, cut } = $derived(call)}
    {const asked = $derived(reply?.calls ?? (reply?.toolCall ? [reply.toolCall] : []))}
    <details>
      <summary>
        {titleOf(name)}
        {#if !reply}<span class="tag fault">no reply</span>{/if}
        {#if reading && reading !== 'clean'}<span class="tag fault">{reading}</span>{/if}
        {#if reply?.capped}<span class="tag fault">hit the output cap</span>{/if}
        {#if cut}<span class="tag fault">prompt cut</span>{/if}
        {#if asked.length > 1 && !('chat' in request)}<span class="tag fault">
            only the first of {asked.length} calls was run
          </span>{/if}
      </summary>
      <div class="stack tight">
        {#if problem}<p class="small fault">{problem}</p>{/if}
        {#if reply}
          {const { usage, retries } = $derived(reply)}
          <p class="small muted">
            {reply.model} at {reply.host} · {duration(reply.ms)} ·
            {usage
              ? `${whole(promptTokens(usage))} tokens in, ${whole(usage.output)} out`
              : 'no usage reported'} · cost {dollars(reply.costUsd)} · output cap {whole(
              reply.outputCap ?? request.maxOutputTokens,
            )}
          </p>
          {#each retries as fault, attempt (attempt)}<p class="small muted">
              Attempt {attempt + 1} failed. {fault}
            </p>{/each}
          {#if reply.text}{@render text('Reply', reply.text)}{/if}
          {#if asked.length > 0}{@render text(
              asked.length > 1 ? 'Tool calls' : 'Tool call',
              asked.map((one) => `${one.name} ${one.arguments}`).join('\n'),
            )}{/if}
        {/if}
        {#if 'chat' in request}<SentRequest {events} {call} />{:else}
          {@render text('Prompt', request.user)}
          {@render text('System prompt', request.system)}{/if}
      </div>
    </details>
  {/each}
  {#if briefing && step.calls.length === 0}
    <details>
      <summary>Briefing</summary>
      <div class="stack tight">{@render text('Rules and fixed facts', briefing)}</div>
    </details>
  {/if}
</section>
