<script lang="ts">
  import { lab } from '../../../../workers/client';
  import { Attempt } from '../../../async.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, to } from '../../../router.svelte';

  let { id }: { id: string } = $props();

  const saving = new Attempt();
  const save = async (): Promise<void> => go(to.playbook(await lab.savePlaybookOf(id)));
</script>

<p><button disabled={saving.busy} onclick={() => saving.run(save)}>Save as playbook</button></p>
<Problem error={saving.error} />
