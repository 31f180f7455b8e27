<!-- @component Takes the outcomes and expected calls that a log lacks. -->
<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import type { AuditOverview } from '../../../../engine/studies/audit/schema/report';
  import { lab } from '../../../../workers/client';
  import { Attempt } from '../../../async.svelte';
  import { chooseFiles } from '../../../files.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { to } from '../../../router.svelte';

  let { audit }: { audit: AuditOverview } = $props();
  const { id, failed, expectations } = $derived(audit);

  const EXAMPLE =
    '{"task": "refund-7", "success": false, "calls": [{"tool": "refund", "args": {"order_id": "A-7"}}]}';
  const UNKNOWN_LISTED = 5;
  const supplying = new Attempt();
  let result = $state('');

  async function supply(given: File | []): Promise<void> {
    result = '';
    const { traces, unknown } = await lab.setExpected(id, given);
    if (traces === 0) return;
    const rest = `No trace fits ${counted(unknown.length, 'row')}: ${unknown.slice(0, UNKNOWN_LISTED).join(', ')}.`;
    result = `They apply to ${counted(traces, 'trace')}. ${unknown.length > 0 ? rest : ''}`;
  }
</script>

<section class="card stack tight">
  <h2>
    {failed ? 'Your own outcomes and expected calls' : 'This log does not say which traces failed'}
  </h2>
  <p class="small muted">
    {#if !failed}<a href={to.audit(id, { view: 'model', about: 'failures' })}>
        A model can look for mistakes
      </a> without knowing. Or tell us.{/if}
    Give a row for each <code>task</code>, or for each <code>trace</code> by its name, with its outcome,
    the calls that it should have made, or both. JSON, JSON Lines and CSV are read. Given calls alone,
    a trace passes if its writes match them.
  </p>
  <p class="small"><code>{EXAMPLE}</code></p>
  <div class="row">
    <button
      disabled={supplying.busy}
      onclick={() => chooseFiles(([file]) => file && void supplying.run(() => supply(file)))}
    >
      {expectations > 0 ? 'Replace them from a file' : 'Add them from a file'}
    </button>
    {#if expectations > 0}
      <button class="link small" onclick={() => supplying.run(() => supply([]))}>
        Remove your {counted(expectations, 'row')}
      </button>
    {/if}
    <span class="small" role="status">{result}</span>
  </div>
  <Problem error={supplying.error} />
</section>

<style>
  code {
    overflow-wrap: anywhere;
  }
</style>
