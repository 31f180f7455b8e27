<!--
@component A word that opens its meaning, by a click, a tap or a key. It is no `button`, which cannot
wrap like text and would be parted from its punctuation.
-->
<script lang="ts">
  import { isPrinted } from '../exports/offscreen';

  let { text, meaning }: { text: string; meaning: string } = $props();

  const id = $props.id();
  const isPlain = isPrinted();
  let popover = $state<HTMLElement>();
  let isOpen = $state(false);
  /** A press outside a popover closes it before the click arrives, which must not open it again. */
  let wasOpen = false;

  function show({ currentTarget: source }: Event & { currentTarget: HTMLElement }): void {
    popover?.showPopover({ source });
  }

  function click(event: MouseEvent & { currentTarget: HTMLElement }): void {
    if (wasOpen) popover?.hidePopover();
    else show(event);
    wasOpen = false;
  }

  function press(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    if (isOpen) popover?.hidePopover();
    else show(event);
  }
</script>

{#if isPlain}{text}{:else}<span
    role="button"
    tabindex="0"
    aria-expanded={isOpen}
    aria-controls={id}
    onpointerdown={() => (wasOpen = isOpen)}
    onclick={click}
    onkeydown={press}
    onblur={() => popover?.hidePopover()}
  >
    {text}
  </span><span
    {id}
    popover="auto"
    role="status"
    bind:this={popover}
    ontoggle={({ newState }) => (isOpen = newState === 'open')}
  >
    {isOpen ? meaning : ''}
  </span>{/if}

<style>
  [role='button'] {
    /* WebKit drops the shorthand. */
    text-decoration-line: underline;
    text-decoration-style: dotted;
    text-decoration-color: var(--muted);
    text-decoration-thickness: 1px;
    text-underline-offset: 0.2em;
    cursor: help;
  }

  [popover] {
    width: max-content;
    max-width: min(20rem, 100vw - 1.5rem);
    margin: auto;
    padding: 0.5rem 0.75rem;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: 0 8px 24px #0002;
    color: var(--ink);
    font-size: var(--small);
    font-weight: 400;
    letter-spacing: 0;
    line-height: 1.45;
    text-align: left;
    white-space: normal;

    /* Without anchors it opens in the middle of the window. */
    @supports (position-area: bottom) {
      margin: 0.375rem;
      position-area: bottom;
      position-try-fallbacks: flip-block;
    }
  }

  /* Until its text is in. WebKit would not notice that it is no longer `:empty`. */
  [aria-expanded='false'] + [popover] {
    opacity: 0;
  }
</style>
