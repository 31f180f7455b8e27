<script lang="ts">
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import PhaseDiagram from '../../studies/collapse/figures/PhaseDiagram.svelte';
  import type { SurfaceProps } from '../../studies/collapse/figures/surface';
  import DriverTag from '../../parts/DriverTag.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, to } from '../../router.svelte';
  import demoSurface from '../../studies/collapse/demo-surface.json';
  import RunList from './RunList.svelte';

  const RECORDING = 'recordings/smollm2.faultline.jsonl.gz';
  const picture = demoSurface as SurfaceProps;
  const opening = new Attempt();

  async function runDemo(): Promise<void> {
    const demo = (await lab.presets()).find(({ id }) => id === 'collapse-demo');
    go(to.run(await lab.start(demo?.spec)));
  }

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

<svelte:head><title>Faultline</title></svelte:head>

<div class="stack tight hero">
  <h1>Find where an agent's picture of the world breaks.</h1>
  <p class="muted">
    A lab that runs in your browser, with no server and no account. Your key goes only to your
    provider.
  </p>
</div>

<section class="card study">
  <div class="stack">
    <h2>The collapse study</h2>
    <p>
      Give an agent more things to track, and more conditions to meet at once. Faultline maps the
      load at which it stops succeeding, and shows the step where its belief left the truth.
    </p>
    <div class="row">
      <button class="primary" disabled={opening.busy} onclick={() => opening.run(runDemo)}>
        Run the demo
      </button>
      <a class="button" href={to.setup({ preset: 'collapse-model' })}>Test a model</a>
    </div>
    <p class="small muted">
      The demo needs no key: a simulated agent with a small memory plays 240 puzzles. You can also
      <button class="link" disabled={opening.busy} onclick={() => opening.run(openRecording)}>
        replay a recorded run
      </button>
      of a real model, SmolLM2 1.7B.
    </p>
    <Problem error={opening.error} />
  </div>
  <figure>
    <PhaseDiagram {...picture} rowHeight={62} />
    <figcaption class="small muted">
      <DriverTag driver="simulated" /> What the demo finds: successes in each cell, with 95% intervals.
    </figcaption>
  </figure>
</section>

<RunList />

<style>
  .hero {
    margin-block: clamp(0rem, 2vw, 1.5rem);
  }

  h1 {
    font-size: clamp(1.625rem, 4vw, 2.25rem);
  }

  .study {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    align-items: center;
    gap: 1.5rem 3rem;

    @media (width < 56rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }

  figcaption {
    margin-top: 0.5rem;
    text-align: center;
  }
</style>
