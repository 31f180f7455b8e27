<!-- @component A rule's two expressions, with their faults and the fields that they can look at. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { FoundField, RuleFaults } from '../../../../engine/studies/audit/schema/rules';
  import Field from '../../../forms/Field.svelte';
  import { excerptAt, offersAfter } from './completion';
  import type { RuleDraft } from './draft';

  interface Props {
    rule: RuleDraft;
    faults: RuleFaults;
    fields: FoundField[];
  }
  let { rule = $bindable(), faults, fields }: Props = $props();
  const id = $props.id();

  const LABELS = { when: 'Only when (optional)', require: 'Require' };
  type Part = keyof typeof LABELS;
  const ALWAYS_THERE = Object.entries({
    calls: 'earlier calls: tool, args, result, failed, turn',
    user: "the user's messages",
    reply: "the user's last message",
    proposal: 'what the agent said just before it',
    turn: 'how many messages the user has sent',
    now: 'the time',
  }).map(([path, meaning]) => ({ path, root: '', examples: [meaning] }));

  const EXAMPLES = {
    'And, or, not': "args.amount <= 50 || (args.reason == 'damaged' && !args.urgent)",
    'One of several': "record(args.order_id).status in ['pending', 'packed']",
    'Any in a list': 'record(args.order_id).items.exists(i, i.item_id == args.item_id)',
    'Within a day': "now - timestamp(record(args.order_id).placed_at) < duration('24h')",
  };

  const areas: Partial<Record<Part, HTMLTextAreaElement>> = $state({});
  let caret = $state<{ part: Part; from: number; to: number }>();
  const { part, from, to } = $derived(
    caret ?? { part: 'require' as const, from: rule.require.length, to: rule.require.length },
  );
  const { typed, offers } = $derived(
    offersAfter(caret ? rule[part].slice(0, from) : '', [...fields, ...ALWAYS_THERE]),
  );

  function follow(part: Part): void {
    caret = { part, from: areas[part]?.selectionStart ?? 0, to: areas[part]?.selectionEnd ?? 0 };
  }

  async function insert(path: string): Promise<void> {
    const [target, before] = [part, rule[part].slice(0, from - typed) + path];
    rule[target] = before + rule[target].slice(to);
    await tick();
    areas[target]?.focus();
    areas[target]?.setSelectionRange(before.length, before.length);
    follow(target);
  }

  /** The list is one stop for Tab, and arrows move within it. */
  function move(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const { nextElementSibling, previousElementSibling } = event.currentTarget;
    const next = { ArrowDown: nextElementSibling, ArrowUp: previousElementSibling }[event.key];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  }
</script>

{#each Object.keys(LABELS) as Part[] as name (name)}
  {const fault = $derived(rule[name].trim() ? faults[name] : undefined)}
  {const excerpt = $derived(fault && excerptAt(rule[name], fault))}
  <Field label={LABELS[name]}>
    {#snippet children(control)}
      <textarea
        {...control}
        class={name}
        rows={name === 'when' ? 1 : 3}
        spellcheck="false"
        autocapitalize="off"
        placeholder={name === 'when'
          ? 'Every call'
          : 'A condition in CEL, such as args.amount <= 50'}
        aria-invalid={Boolean(fault)}
        aria-describedby="{id}-{name}"
        bind:this={areas[name]}
        bind:value={rule[name]}
        oninput={() => follow(name)}
        onkeyup={() => follow(name)}
        onpointerup={() => follow(name)}></textarea>
      <div class="small" id="{id}-{name}" role="status">
        {#if fault}<p class="fault">{fault}.</p>{/if}
        {#if excerpt}
          <code class="excerpt">{excerpt[0]}<mark>{excerpt[1]}</mark>{excerpt[2]}</code>
        {/if}
      </div>
    {/snippet}
  </Field>
{/each}

<details>
  <summary>How to write one</summary>
  <div class="stack tight small">
    <p>
      The language is CEL, the Common Expression Language. <code>args</code> holds the call's
      arguments, and
      <code>record(id)</code> is a record as the agent last saw it. If a rule needs something that the
      agent has not seen, the gate holds the call, and says what to look up.
    </p>
    {#each Object.entries(EXAMPLES) as [meaning, expression] (meaning)}
      <p><span class="muted">{meaning}:</span> <code class="excerpt">{expression}</code></p>
    {/each}
  </div>
</details>

<div class="stack tight">
  <p class="small" id="{id}-fields">
    <strong>Fields in these traces</strong>
    <span class="muted">Choose one to insert it.</span>
  </p>
  <div class="offers" role="group" aria-labelledby="{id}-fields">
    {#each offers as { path, examples }, place (path)}
      <button tabindex={place === 0 ? 0 : -1} onclick={() => insert(path)} onkeydown={move}>
        <code>{path}</code>
        <span class="muted">{examples.join(', ')}</span>
      </button>
    {/each}
  </div>
</div>

<style>
  textarea {
    font-family: var(--mono);
    font-size: 0.8125rem;
    field-sizing: content;
  }

  .require {
    min-height: 4.75rem;
  }

  [role='status']:not(:has(p)) {
    margin-top: -0.375rem;
  }

  .excerpt {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  mark {
    border-bottom: 2px solid var(--fault);
    background: var(--fault-wash);
    color: var(--fault);
  }

  strong {
    margin-right: 0.25rem;
    font-weight: 550;
  }

  .offers {
    height: 12.5rem;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  button {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 1rem;
    width: 100%;
    min-height: 1.75rem;
    padding: 0.2rem 0.625rem;
    border: 0;
    border-radius: 0;
    outline-offset: -2px;
    font-size: 0.75rem;
    font-weight: 400;
    text-align: left;
  }

  button code {
    font-size: inherit;
    overflow-wrap: anywhere;
  }

  button span {
    flex: 1 1 6rem;
    min-width: 0;
    overflow: hidden;
    text-align: right;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
