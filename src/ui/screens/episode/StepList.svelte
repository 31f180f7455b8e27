<!-- @component The page of steps around the present one. -->
<script lang="ts">
  import { actionText, type ActEvent } from '../../../engine/core/schema/events';
  import { isError, markOf } from './marks';

  interface Props {
    acts: ActEvent[];
    step: number;
    /** What stands at the end of an action's line. */
    figureOf(act: ActEvent, step: number): string;
    textOf?(act: ActEvent): string;
    /** By default the step's own number, from 0. */
    numberOf?(step: number): string;
  }
  let {
    acts,
    step = $bindable(),
    figureOf,
    textOf = ({ action }) => actionText(action),
    numberOf = String,
  }: Props = $props();

  const PAGE = 10;
  const first = $derived(Math.max(0, Math.floor(Math.min(step, acts.length - 1) / PAGE) * PAGE));
</script>

{#if acts.length > 0}
  <section class="card stack tight">
    <div class="row apart">
      <h2>Actions</h2>
      {#if acts.length > PAGE}
        <div class="row small">
          <button class="link" disabled={first === 0} onclick={() => (step = first - PAGE)}>
            Earlier
          </button>
          <button
            class="link"
            disabled={first + PAGE >= acts.length}
            onclick={() => (step = first + PAGE)}
          >
            Later
          </button>
        </div>
      {/if}
    </div>
    <div>
      {#each acts.slice(first, first + PAGE) as act, offset (first + offset)}
        <button
          class="entry"
          aria-current={first + offset === step}
          onclick={() => (step = first + offset)}
        >
          <span class="muted">{numberOf(first + offset)}</span>
          <code class={{ fault: isError(act) }}>
            {act.feedback.valid ? '' : `${markOf(act)} `}{textOf(act) || 'no action'}
          </code>
          {#if act.measures.probe}<span class="muted">probe</span>{/if}
          <span class="muted">{figureOf(act, first + offset)}</span>
        </button>
      {/each}
    </div>
  </section>
{/if}

<style>
  .entry {
    display: flex;
    gap: 0.75rem;
    width: 100%;
    min-height: 1.75rem;
    padding-inline: 0.5rem;
    border: 0;
    font-size: var(--small);
    font-variant-numeric: tabular-nums;
    font-weight: 400;
  }

  code {
    flex: 1;
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
