<!-- @component The messages of a trace or a chat. It follows the step, or a link to an argument's source. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { callText, type CallMessage, type Message } from '../../engine/core/schema/conversation';
  import { spanOf } from '../../engine/gate/schema/span';
  import { route } from '../router.svelte';
  import Marked from './Marked.svelte';

  interface Props {
    system: string;
    messages: Message[];
    /** For each message, the step whose action it was. */
    steps: (number | undefined)[];
    step: number;
    seek(step: number): void;
    /** Stands in for a result that is missing. */
    noResult: string;
    /** Goes beside the call at this place. */
    tag?: Snippet<[place: number]>;
  }
  let { system, messages, steps, step, seek, noResult, tag }: Props = $props();

  const SPEAKERS = { user: 'User', assistant: 'Agent', system: 'Instructions' };
  /** Longer speech is folded. */
  const LONG = 1500;
  const current = $derived.by(() => {
    const next = steps.findIndex((own) => own !== undefined && own >= step);
    return next < 0 ? messages.length - 1 : next;
  });

  const mark = $derived(route.text('mark'));
  /** A link holds only while the write that it was followed from is on show. */
  const source = $derived(step === route.number('of') ? route.text('message') : undefined);

  /** Indents JSON. It is shown as logged if that would round a long number. */
  function laidOut(result: string): string {
    try {
      return /\d{16}/.test(result) ? result : JSON.stringify(JSON.parse(result), null, 2);
    } catch {
      return result;
    }
  }

  function follow(list: HTMLElement): void {
    const item = list.querySelector(`[data-place="${CSS.escape(source ?? String(current))}"]`);
    // Reading `mark` has this run again for another value of the same message.
    const marked = mark ? item?.querySelector('mark') : undefined;
    const scrollTo = (box: Element, target: Element): void => {
      box.scrollTop +=
        target.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 3;
    };
    const inner = marked?.closest('pre');
    if (marked && inner) scrollTo(inner, marked);
    if (item) scrollTo(list, marked ?? item);
    if (source !== undefined) list.scrollIntoView({ block: 'nearest' });
  }
</script>

{#snippet text(body: string, place: string)}
  <Marked {body} mark={place === source ? mark : undefined} />
{/snippet}

<!-- A call that worked is a source too, though its result need not repeat the value. -->
{#snippet called(call: CallMessage, place: string)}
  {const isOnlyHere = $derived(
    place === source && !!mark && !spanOf(mark, laidOut(call.result ?? '')),
  )}
  <Marked body={callText(call)} mark={isOnlyHere ? mark : undefined} />
{/snippet}

{#snippet folded(label: string, body: string, place: string, isOpen: boolean)}
  <details open={isOpen}>
    <summary>{label}</summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
    <pre tabindex="0">{@render text(body, place)}</pre>
  </details>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
<ol class="card small" aria-label="Conversation" tabindex="0" {@attach follow}>
  {#if system}
    <li data-place="system" class={{ source: source === 'system' }}>
      <span></span>
      {@render folded('System prompt', system, 'system', source === 'system')}
    </li>
  {/if}
  {#each messages as message, index (index)}
    {const place = $derived(String(index))}
    {#if message.role === 'call' || message.text}
      <li
        data-place={place}
        class={{ source: place === source }}
        aria-current={index === current ? 'step' : undefined}
      >
        <span class="muted number">{index}</span>
        {#if message.role === 'call'}
          <div class="stack tight">
            <p>
              <button class="link" onclick={() => seek(steps[index] ?? step)}>
                <code>{@render called(message, place)}</code>
              </button>
              {#if steps[index] !== undefined}<span class="muted">
                  step&nbsp;{steps[index]}
                </span>{/if}
              {@render tag?.(index)}
            </p>
            {#if message.result === null}
              <p class="muted">{noResult}</p>
            {:else}
              {@render folded(
                message.failed ? 'Refused' : 'Result',
                laidOut(message.result),
                place,
                index === current || place === source,
              )}
            {/if}
          </div>
        {:else if message.text.length > LONG}
          {@render folded(
            `${SPEAKERS[message.role]}: ${message.text.slice(0, 80)}…`,
            message.text,
            place,
            place === source,
          )}
        {:else}
          <p>
            <strong>{SPEAKERS[message.role]}</strong>
            <span class="said">{@render text(message.text, place)}</span>
          </p>
        {/if}
      </li>
    {/if}
  {/each}
</ol>

<style>
  ol {
    max-height: max(24rem, 100vh - 19rem);
    padding: 0.5rem;
    overflow-y: auto;
    overflow-wrap: anywhere;
    list-style: none;
    scroll-margin-block: 1rem;
  }

  li {
    display: grid;
    grid-template-columns: 1.5rem minmax(0, 1fr);
    gap: 0.75rem;
    padding: 0.5rem;
    border: 1px solid transparent;
    border-radius: var(--radius);
  }

  li[aria-current] {
    border-color: var(--line-strong);
  }

  .source {
    background: var(--accent-wash);
  }

  .said {
    white-space: pre-wrap;
  }

  /* An underline would hide the underscores in a tool's name. */
  button.link {
    text-align: left;
    text-decoration: none;
  }

  summary {
    min-height: 1.5rem;
    color: var(--muted);
    font-size: inherit;
  }

  details[open] > summary {
    margin-bottom: 0;
  }

  pre {
    max-height: 16rem;
  }
</style>
