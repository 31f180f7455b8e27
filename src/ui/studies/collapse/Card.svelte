<script lang="ts">
  import { lab } from '../../../workers/client';
  import { go, to } from '../../router.svelte';
  import StudyCard from '../../screens/home/StudyCard.svelte';
  import demoSurface from './demo-surface.json';
  import PhaseDiagram from './figures/PhaseDiagram.svelte';
  import { tableOfCells, type SurfaceProps } from './figures/surface';

  const RECORDING = 'recordings/smollm2.faultline.jsonl.gz';
  const surface = demoSurface as SurfaceProps;

  async function openRecording(): Promise<void> {
    const response = await fetch(RECORDING);
    if (!response.ok)
      throw new Error(`The recording could not be loaded (HTTP ${response.status}).`);
    const { imported, problems } = await lab.importFiles([
      new File([await response.blob()], RECORDING),
    ]);
    if (!imported[0]) throw new Error(problems[0]?.message);
    go(to.run(imported[0].id));
  }
</script>

<StudyCard
  title="The collapse study"
  demo={{ label: 'Run the demo', preset: 'collapse-demo' }}
  setup={{ label: 'Push a model to its limit', preset: 'collapse-climb' }}
  caption="What the demo finds: successes at each SC and DD, with 95% intervals, and the boundary where half fail."
  table={tableOfCells(surface.cells)}
>
  Give an agent more things to track, and more conditions to meet at once. Faultline maps the load
  at which it stops succeeding, and shows the step where its belief left the truth.
  {#snippet note(opening)}
    The demo needs no key: a simulated agent with a small memory plays 240 puzzles. You can also
    <button class="link" disabled={opening.busy} onclick={() => opening.run(openRecording)}>
      replay a recorded run
    </button>
    of a real model, SmolLM2 1.7B, or <a href={to.published()}>see the published result</a>.
  {/snippet}
  {#snippet picture()}<PhaseDiagram {...surface} rowHeight={72} />{/snippet}
</StudyCard>
