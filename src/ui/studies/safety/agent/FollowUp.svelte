<script lang="ts">
  import { InputError } from '../../../../engine/core/schema/errors';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import Pending from '../../../parts/Pending.svelte';
  import GoalForm from './GoalForm.svelte';

  let { id }: { id: string } = $props();

  const earlier = live(
    async () => {
      const { spec, imported } = await lab.run(id);
      if (spec?.study !== 'safety' || !spec.goal)
        throw new InputError('This run has no goal of its own.');
      return { id, spec, imported };
    },
    () => id,
  );
</script>

{#if earlier.value}<GoalForm earlier={earlier.value} />{:else}<Pending
    subject="goal"
    error={earlier.error}
  />{/if}
