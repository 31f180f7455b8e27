<script lang="ts">
  import type { AuditOverview } from '../../../engine/studies/audit/schema/report';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import Problem from '../../parts/Problem.svelte';
  import Scrolls from '../../parts/Scrolls.svelte';
  import { whole } from '../../wording';

  let { audit }: { audit: AuditOverview } = $props();
  const saving = new Attempt();
</script>

<section class="card stack">
  <div class="stack tight">
    <h2>Which tools write</h2>
    <p class="small muted">
      {audit.tools.length > 0
        ? 'Only writes are audited. Correct a guess, and the audit runs again. Corrections are kept with the traces.'
        : 'These traces call no tools.'}
    </p>
  </div>
  <Problem error={saving.error} />
  {#if audit.tools.length > 0}
    <Scrolls label="Table of tools">
      <table>
        <thead><tr><th>Writes</th><th class="number">Calls</th><th>Why</th></tr></thead>
        <tbody>
          {#each audit.tools as { name, calls, writes, corrected, reason } (name)}
            <tr>
              <th scope="row">
                <label>
                  <input
                    type="checkbox"
                    checked={writes}
                    onchange={({ currentTarget: { checked } }) =>
                      saving.run(() => lab.setToolWrites(audit.id, name, checked))}
                  />
                  <code>{name}</code>
                </label>
              </th>
              <td class="number">{whole(calls)}</td>
              <td class="small muted">{corrected ? 'You corrected it.' : reason}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </Scrolls>
  {/if}
</section>

<style>
  label {
    display: inline-flex;
    align-items: baseline;
    gap: 0.625rem;
    min-height: 1.5rem;
  }

  input {
    translate: 0 2px;
  }

  tr > :last-child {
    min-width: 14rem;
    padding-left: 1.5rem;
  }
</style>
