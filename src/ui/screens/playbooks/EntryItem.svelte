<script lang="ts">
  import type {
    EntryRow,
    PlaybookEdit,
    PlaybookOutline,
  } from '../../../engine/playbook/schema/library';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { to } from '../../router.svelte';
  import EntryBody from './EntryBody.svelte';
  import EntryForm from './EntryForm.svelte';

  let { playbook, entry }: { playbook: PlaybookOutline; entry: EntryRow } = $props();
  const { id, retired, episode, from } = $derived(entry);

  const acting = new Attempt();
  let isEditing = $state(false);
  const apply = (edit: PlaybookEdit): Promise<void> =>
    acting.run(() => lab.editPlaybook(playbook.id, edit));

  function remove({ detail }: MouseEvent): void {
    // The second click of a double click lands on the next entry, which has moved up.
    if (detail < 2) void apply({ op: 'delete', id });
  }
</script>

<article class="stack tight" aria-label={id}>
  <EntryBody {entry} world={playbook.world} />
  <div class="row apart small">
    <div class="row muted">
      <code>{id}</code>
      {#if from?.set && from.traces}
        Evidence:
        {#each from.traces as trace (trace)}<a href={to.trace(from.set, trace)}>
            trace {trace}
          </a>{/each}
      {:else if episode}
        <a href={to.episode(episode.run, episode.id)}>Open its episode</a>
      {:else if from?.name || from?.run}
        <span>
          The episode that it came from{from.name && from.name !== id ? `, ${from.name},` : ''} is not
          in this browser
        </span>
      {/if}
    </div>
    <div class="row">
      <button class="compact" onclick={() => (isEditing = true)}>Edit</button>
      <button class="compact" onclick={() => apply({ op: 'retire', id, retired: !retired })}>
        {retired ? 'Reinstate' : 'Retire'}
      </button>
      <button class="compact" disabled={acting.busy} onclick={remove}> Delete </button>
    </div>
  </div>
  <Problem error={acting.error} />
  {#if isEditing}<EntryForm {playbook} {entry} close={() => (isEditing = false)} />{/if}
</article>

<style>
  article {
    padding-block: 0.875rem;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  code {
    font-size: 0.75rem;
  }

  button {
    border-color: var(--line);
  }
</style>
