<!-- @component A trace's messages. It follows the step, or a link to an argument's source. -->
<script lang="ts">
  import { actionText } from '../../../engine/core/schema/events';
  import type { AuditedWrite } from '../../../engine/studies/audit/schema/findings';
  import type { Trace } from '../../../engine/traces/schema/trace';
  import { route } from '../../router.svelte';
  import Marked from './Marked.svelte';

  interface Props {
    trace: Trace;
    step: number;
    writes: AuditedWrite[];
    seek(step: number): void;
  }
  let { trace, step, writes, seek }: Props = $props();

  const SPEAKERS = { user: 'User', assistant: 'Agent', system: 'Instructions' };
  const calls = $derived(
    trace.messages.flatMap(({ role }, place) => (role === 'call' ? place : [])),
  );
  const current = $derived(calls[step] ?? trace.messages.length - 1);
  const byMessage = $derived(new Map(writes.map((write) => [write.message, write])));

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
    const marked = item?.querySelector('mark');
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

{#snippet folded(label: string, body: string, place: string, isOpen: boolean)}
  <details open={isOpen}>
    <summary>{label}</summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
    <pre tabindex="0">{@render text(body, place)}</pre>
  </details>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
<ol class="card small" aria-label="Conversation" tabindex="0" {@attach follow}>
  {#if trace.system}
    <li data-place="system" class={{ source: source === 'system' }}>
      <span></span>
      {@render folded('System prompt', trace.system, 'system', source === 'system')}
    </li>
  {/if}
  {#each trace.messages as message, index (index)}
    {const place = $derived(String(index))}
    <li
      data-place={place}
      class={{ source: place === source }}
      aria-current={index === current ? 'step' : undefined}
    >
      <span class="muted number">{index}</span>
      {#if message.role === 'call'}
        {const write = $derived(byMessage.get(index))}
        <div class="stack tight">
          <p>
            <button class="link" onclick={() => seek(calls.indexOf(index))}>
              <code>{actionText(message)}</code>
            </button>
            {#if write?.flagged}<span class="tag fault">flagged</span>
            {:else if write?.doubted}<span class="tag accent">doubted</span>
            {:else if write}<span class="tag">write</span>{/if}
          </p>
          {#if message.result === null}
            <p class="muted">The log has no result.</p>
          {:else}
            {@render folded(
              message.failed ? 'Refused' : 'Result',
              laidOut(message.result),
              place,
              index === current || place === source,
            )}
          {/if}
        </div>
      {:else}
        <p>
          <strong>{SPEAKERS[message.role]}</strong>
          <span class="said">{@render text(message.text, place)}</span>
        </p>
      {/if}
    </li>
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
