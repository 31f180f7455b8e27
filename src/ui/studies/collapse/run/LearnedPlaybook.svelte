<!-- @component What an arm with the playbook remedy has learned in practice. -->
<script lang="ts">
  import { countedEntries } from '../../../../engine/playbook/schema/library';
  import { lab } from '../../../../workers/client';
  import { Attempt, live } from '../../../async.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, to } from '../../../router.svelte';

  let { id, arm, name, isOver }: { id: string; arm: number; name: string; isOver: boolean } =
    $props();

  const playbook = live(
    () => lab.playbookOf(id, { arm }),
    () => id,
  );
  const saving = new Attempt();
  const save = async (): Promise<void> => go(to.playbook(await lab.savePlaybookOf(id, { arm })));
</script>

{#if playbook.value?.entries.length}
  <div class="row small">
    In practice, "{name}" wrote a playbook of {countedEntries(playbook.value.entries.length)}.
    <button class="compact" disabled={saving.busy} onclick={() => saving.run(save)}>
      Save as playbook
    </button>
  </div>
  <Problem error={saving.error} />
{:else if playbook.value && isOver}
  <Notice>"{name}" learned nothing in practice, and so played with an empty playbook.</Notice>
{/if}
