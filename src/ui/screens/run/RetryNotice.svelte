<!-- @component Why a run is waiting to try a call again. It stays for a moment, and then until a reply comes. -->
<script lang="ts">
  import type { RunOverview } from '../../../engine/studies/schema/run';
  import { lab } from '../../../workers/client';
  import Notice from '../../parts/Notice.svelte';

  let { run }: { run: RunOverview } = $props();

  const SHOWN_MS = 8000;
  const tokens = $derived(run.ledger.spent.tokens);
  let retry = $state<{ message: string; tokens: number; at: number }>();
  $effect(() =>
    lab.onRetry((id, message) => id === run.id && (retry = { message, tokens, at: Date.now() })),
  );
</script>

{#if retry && run.status === 'running' && (tokens === retry.tokens || Date.now() - retry.at < SHOWN_MS)}
  <Notice>{retry.message}</Notice>
{/if}
