<!-- @component Chooses what a run's HTML report is joined with, and how it opens. -->
<script lang="ts">
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import { exportFile } from '../../exports';
  import { download } from '../../files.svelte';
  import Checkbox from '../../forms/Checkbox.svelte';
  import Select from '../../forms/Select.svelte';
  import Problem from '../../parts/Problem.svelte';
  import type { ExportChoice } from '../../studies/study';
  import { when } from '../../wording';

  let { id, choice, close }: { id: string; choice: ExportChoice; close(): void } = $props();

  const LAYOUTS = { page: 'A page', slides: 'Slides' };
  const stored = live(lab.runs);
  const others = $derived(stored.value?.filter((run) => run.id !== id) ?? []);
  const isChosen = $state<Record<string, boolean>>({});
  let published = $state(false);
  let layout = $state<keyof typeof LAYOUTS>('page');
  const saving = new Attempt();
  const opener = document.activeElement as HTMLElement | null;

  async function save(): Promise<void> {
    const runs = others.map((run) => run.id).filter((other) => isChosen[other]);
    download(await exportFile(id, 'html', { ...choice, runs, published, layout }));
  }

  function leave(): void {
    opener?.focus();
    close();
  }
</script>

<section class="card stack">
  <h2 tabindex="-1" {@attach (heading) => heading.focus()}>Make a report</h2>
  <fieldset class="stack tight">
    <legend class="small">Add to this run</legend>
    <Checkbox label="The two published surfaces" bind:checked={published} />
    {#each others as run (run.id)}
      <Checkbox
        label="{run.title} ({when.format(run.addedAt)})"
        bind:checked={() => isChosen[run.id] ?? false, (isOn) => (isChosen[run.id] = !!isOn)}
      />
    {/each}
  </fieldset>
  <div class="layout">
    <Select
      label="Opens as"
      hint="The file has a switch between the two."
      options={LAYOUTS}
      bind:value={layout}
    />
  </div>
  <Problem error={saving.error ?? stored.error} />
  <div class="row">
    <button class="primary" disabled={saving.busy} onclick={() => saving.run(save)}>
      Save the report
    </button>
    <button onclick={leave}>Close</button>
  </div>
</section>

<style>
  fieldset {
    min-width: 0;
    max-height: 16rem;
    overflow: hidden auto;
    padding: 0.25rem;
    border: 0;
    overflow-wrap: anywhere;
  }

  legend {
    padding: 0;
    font-weight: 550;
  }

  .layout {
    max-width: 16rem;
  }
</style>
