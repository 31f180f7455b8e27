<script lang="ts">
  import type { ErrorGroup } from '../../../../engine/studies/audit/schema/diagnosis';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import { to } from '../../../router.svelte';
  import { whole } from '../../../wording';

  let { id, errors, hasOutcomes }: { id: string; errors: ErrorGroup[]; hasOutcomes: boolean } =
    $props();

  const AT_FIRST = 8;
  let shown = $state(AT_FIRST);
</script>

<section class="card stack tight">
  <h2>Tool errors</h2>
  <Scrolls label="Tool errors">
    <table>
      <thead>
        <tr>
          <th>Message</th><th>Tool</th><th class="number">Calls</th><th class="number">Traces</th>
          {#if hasOutcomes}<th class="number">Of those, failed</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each errors.slice(0, shown) as { tool, pattern, example, calls, traces, failed } (`${tool} ${pattern}`)}
          <tr>
            <th scope="row">
              <a title={example} href={to.audit(id, { view: 'traces', error: pattern, tool })}>
                {pattern || 'No message'}
              </a>
            </th>
            <td><code>{tool}</code></td>
            <td class="number">{whole(calls)}</td>
            <td class="number">{whole(traces)}</td>
            {#if hasOutcomes}<td class="number">{whole(failed)}</td>{/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </Scrolls>
  {#if errors.length > shown}
    <p>
      <button class="link small" onclick={() => (shown = errors.length)}>
        Show {errors.length - shown} more
      </button>
    </p>
  {/if}
</section>

<style>
  tbody th {
    min-width: 14rem;
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
