<!-- @component The user's own word on a write, which becomes the key of its decision test. -->
<script lang="ts">
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import Problem from '../../parts/Problem.svelte';

  type Label = 'right' | 'wrong';
  let {
    id,
    trace,
    step,
    label,
  }: { id: string; trace: number; step: number; label?: Label | null } = $props();

  const LABELS: Record<Label, string> = { right: 'Right', wrong: 'Should not be made' };
  const marking = new Attempt();
  const choose = (chosen: Label): Promise<void> =>
    marking.run(() =>
      lab.markTrace(id, trace, { writes: { [step]: chosen === label ? null : chosen } }),
    );
</script>

<div class="row small" role="group" aria-label="Your label for this write">
  <span class="muted">Label it yourself:</span>
  {#each Object.keys(LABELS) as Label[] as name (name)}
    <button
      class={['compact', { primary: name === label }]}
      aria-pressed={name === label}
      onclick={() => choose(name)}
    >
      {LABELS[name]}
    </button>
  {/each}
  <Problem error={marking.error} />
</div>
