<!-- @component A rule, to read. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { RuleDraft } from './draft';
  import { toolName } from './wording';

  let { rule, children }: { rule: RuleDraft; children?: Snippet } = $props();
</script>

<div class="stack tight text">
  <div class="row">
    <h3>{rule.id}</h3>
    <code class="muted">{rule.tools.map(toolName).join(', ')}</code>
  </div>
  {#if rule.source}<blockquote class="small">{rule.source}</blockquote>{/if}
  <dl class="small">
    {#if rule.when}
      <dt class="muted">Only when</dt>
      <dd><code>{rule.when}</code></dd>
    {/if}
    <dt class="muted">Require</dt>
    <dd><code>{rule.require}</code></dd>
    <dt class="muted">Message</dt>
    <dd>{rule.message}</dd>
  </dl>
  {@render children?.()}
</div>

<style>
  .text {
    gap: 0.5rem;
    overflow-wrap: anywhere;
  }

  .row {
    align-items: baseline;
    row-gap: 0;
  }

  h3 {
    font-size: 0.9375rem;
  }

  blockquote {
    padding-left: 0.75rem;
    border-left: 2px solid var(--line-strong);
  }

  dl {
    display: grid;
    grid-template-columns: 4.5rem minmax(0, 1fr);
    align-items: baseline;
    gap: 0.25rem 0.5rem;
  }

  dd code {
    white-space: pre-wrap;
  }
</style>
