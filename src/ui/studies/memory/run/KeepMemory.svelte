<!-- @component What can be made of one sequence's memory. -->
<script lang="ts">
  import type { SequenceChoice } from '../../../../engine/playbook/schema/library';
  import { lab } from '../../../../workers/client';
  import { Attempt } from '../../../async.svelte';
  import { download } from '../../../files.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, to } from '../../../router.svelte';

  let { id, choice, hasMemory }: { id: string; choice: SequenceChoice; hasMemory: boolean } =
    $props();

  const acting = new Attempt();
  const actions: Record<string, () => Promise<void>> = $derived({
    ...(hasMemory && {
      'Save as playbook': async () => go(to.playbook(await lab.savePlaybookOf(id, choice))),
    }),
    Consolidate: async () =>
      go(to.playbook(await lab.saveReadingsOf(id, choice), { view: 'consolidate' })),
    'Fine-tuning file': async () => download(await lab.exportFile(id, 'finetune', choice)),
  });
</script>

<div class="row">
  {#each Object.entries(actions) as [label, act] (label)}
    <button disabled={acting.busy} onclick={() => acting.run(act)}>{label}</button>
  {/each}
  <Problem error={acting.error} />
</div>
