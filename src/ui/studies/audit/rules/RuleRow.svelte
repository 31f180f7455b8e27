<!-- @component A rule in one line, with what it would have stopped. It opens to its editor. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { RuleBacktest } from '../../../../engine/studies/audit/schema/rules';
  import { whole } from '../../../wording';
  import type { RuleDraft } from './draft';
  import { stoppedTraces, toolName } from './wording';

  interface Props {
    rule: RuleDraft;
    tried: RuleBacktest;
    isOpen: boolean;
    toggle(): void;
    children: Snippet;
  }
  let { rule, tried, isOpen, toggle, children }: Props = $props();
  const { faults, result } = $derived(tried);
</script>

<div class="rule">
  <button aria-expanded={isOpen} onclick={toggle}>
    <span class="name">
      {rule.id || 'Unnamed'}
      <code class="muted">{rule.tools.map(toolName).join(', ')}</code>
    </span>
    <span class="row small">
      {#if Object.keys(faults).length > 0}<span class="tag fault">unfinished</span>{/if}
      {#if result?.unchecked}<span class="tag">{whole(result.unchecked)} unchecked</span>{/if}
      {#if result}
        <span class={{ muted: result.broken === 0 }}>
          {result.broken === 0 ? 'Stops nothing' : stoppedTraces(result)}
        </span>
      {/if}
    </span>
  </button>
  {#if isOpen}<div class="halves">{@render children()}</div>{/if}
</div>

<style>
  .rule {
    border-top: 1px solid var(--line);
  }

  button {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0.125rem 1rem;
    width: 100%;
    padding: 0.5rem 0.25rem 0.5rem 1.375rem;
    border: 0;
    border-radius: 0;
    font-variant-numeric: tabular-nums;
    font-weight: 400;
    text-align: left;
  }

  button::before {
    content: '';
    position: absolute;
    top: 0.95rem;
    left: 0.25rem;
    width: 6px;
    height: 6px;
    border: solid var(--muted);
    border-width: 0 1.5px 1.5px 0;
    rotate: -45deg;
  }

  [aria-expanded='true']::before {
    rotate: 45deg;
  }

  .name {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.625rem;
    font-weight: 550;
    overflow-wrap: anywhere;
  }

  code {
    font-size: 0.75rem;
    font-weight: 400;
  }

  .halves {
    gap: 1rem 1.5rem;
    padding-block: 0.5rem 1.25rem;
  }
</style>
