<!-- @component Which stored rules a set is audited with, and why those. -->
<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import type { RulesInUse } from '../../../../engine/studies/audit/schema/rules';
  import { lab } from '../../../../workers/client';
  import { Attempt, live } from '../../../async.svelte';
  import { importer } from '../../../files.svelte';
  import Field from '../../../forms/Field.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { to } from '../../../router.svelte';

  let { id, inUse, isEdited }: { id: string; inUse: RulesInUse; isEdited: boolean } = $props();

  const stored = live(lab.storedRules, () => []);
  const choosing = new Attempt();
  const hint = $derived.by(() => {
    if (isEdited) return 'Save or discard your edits to choose other rules.';
    if (inUse.by === 'removed') return 'The rules that these traces used have been removed.';
    if (inUse.by === 'choice') return 'Your choice is kept with these traces.';
    return inUse.stored
      ? 'You have not chosen, so the newest rules that fit these tools apply.'
      : 'No stored rules name one of these tools. Write some below, or drop a rules file.';
  });
</script>

<Field label="Rules in use" {hint}>
  {#snippet children(control)}
    <div class="row">
      <select
        {...control}
        disabled={isEdited}
        value={stored.value && (inUse.stored?.id ?? '')}
        onchange={({ currentTarget: { value } }) =>
          choosing.run(() => lab.setRules(id, value || null))}
      >
        <option value="">None</option>
        {#each stored.value ?? [] as one (one.id)}
          <option value={one.id}>{one.title} ({counted(one.rules, 'rule')})</option>
        {/each}
      </select>
      {#if inUse.stored}<a class="button" href={to.audit(inUse.stored.id)}>View and export</a>{/if}
      <button onclick={() => importer.choose()}>Import a rules file</button>
    </div>
  {/snippet}
</Field>
<Problem error={choosing.error ?? stored.error} />

<style>
  select {
    max-width: 22rem;
  }
</style>
