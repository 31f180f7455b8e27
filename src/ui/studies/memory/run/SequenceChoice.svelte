<script lang="ts">
  import { go, route } from '../../../router.svelte';
  import { whole } from '../../../wording';

  let { sequence, count }: { sequence: number | 'all'; count: number } = $props();

  const number = $derived(sequence === 'all' ? 0 : sequence);
  const hrefOf = (next: number | 'all'): string =>
    route.with({ sequence: next, position: undefined });

  function choose(next: number): void {
    if (Number.isInteger(next)) go(hrefOf(Math.max(0, Math.min(count - 1, next))));
  }
</script>

<div class="row small">
  {#if count > 1}
    <a class="button compact" href={hrefOf('all')} aria-current={sequence === 'all'}>
      All sequences
    </a>
    <a class="button compact" href={hrefOf(number)} aria-current={sequence !== 'all'}>
      One sequence
    </a>
    {#if sequence !== 'all'}
      <button
        class="compact"
        aria-label="Previous sequence"
        disabled={number === 0}
        onclick={() => choose(number - 1)}
      >
        ‹
      </button>
      <input
        aria-label="Sequence"
        inputmode="numeric"
        value={number + 1}
        onchange={({ currentTarget }) => choose(Number(currentTarget.value) - 1)}
      />
      <span class="muted">of {whole(count)}</span>
      <button
        class="compact"
        aria-label="Next sequence"
        disabled={number === count - 1}
        onclick={() => choose(number + 1)}
      >
        ›
      </button>
    {/if}
  {/if}
</div>

<style>
  .row input {
    width: 3.5rem;
    height: 1.625rem;
    padding: 0;
    border-radius: 6px;
    font-size: inherit;
    text-align: center;
  }
</style>
