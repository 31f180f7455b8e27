<!-- @component A study on Home: what it asks, a demo that needs no key, and what that demo finds. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import Figure from '../../charts/Figure.svelte';
  import type { Table } from '../../charts/table';
  import Problem from '../../parts/Problem.svelte';
  import { go, to } from '../../router.svelte';

  interface PresetButton {
    label: string;
    preset: string;
  }
  interface Props {
    title: string;
    demo: PresetButton;
    setup: PresetButton;
    caption: string;
    table: Table;
    children: Snippet;
    /** Under the buttons. What it sets off through the attempt shares their busy and failed states. */
    note: Snippet<[Attempt]>;
    picture: Snippet;
  }
  let { title, demo, setup, caption, table, children, note, picture }: Props = $props();

  const opening = new Attempt();

  async function runDemo(): Promise<void> {
    const preset = (await lab.presets()).find(({ id }) => id === demo.preset);
    go(to.run(await lab.start(preset?.spec)));
  }
</script>

<section class="card study">
  <div class="stack">
    <h3>{title}</h3>
    <p>{@render children()}</p>
    <div class="row">
      <button class="primary" disabled={opening.busy} onclick={() => opening.run(runDemo)}>
        {demo.label}
      </button>
      <a class="button" href={to.setup({ preset: setup.preset })}>{setup.label}</a>
    </div>
    <p class="small muted">{@render note(opening)}</p>
    <Problem error={opening.error} />
  </div>
  <Figure caption="Simulated. {caption}" {table}>{@render picture()}</Figure>
</section>

<style>
  h3 {
    font-size: 1.0625rem;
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
</style>
