<script lang="ts">
  import { actionText, type ActEvent } from '../../../engine/core/schema/events';
  import { isError, markOf } from './marks';

  interface Props {
    step: number;
    acts: ActEvent[];
    /** Steps worth going to, by the label of their button. One that the episode lacks is -1. */
    jumps: Record<string, number>;
    /** Where the episode stands, if its world counts otherwise than in steps from 0. */
    place?: string;
  }
  let { step = $bindable(), acts, jumps, place }: Props = $props();

  const PLAY_MS = 700;
  let isPlaying = $state(false);
  const last = $derived(acts.length);
  const act = $derived(acts[step]);

  $effect(() => {
    if (!isPlaying) return;
    const timer = setInterval(() => (step < last ? (step += 1) : (isPlaying = false)), PLAY_MS);
    return () => clearInterval(timer);
  });

  function goTo(target: number): void {
    [step, isPlaying] = [target, false];
  }

  function toggle(): void {
    if (!isPlaying && step === last) step = 0;
    isPlaying = !isPlaying;
  }
</script>

<section class="card row" aria-label="Timeline">
  <button class="primary play" onclick={toggle}>{isPlaying ? 'Pause' : 'Play'}</button>
  <button aria-label="Previous step" disabled={step === 0} onclick={() => goTo(step - 1)}>‹</button>
  <button aria-label="Next step" disabled={step === last} onclick={() => goTo(step + 1)}>›</button>
  <span class="small position">{place ?? `Step ${step} of ${last}`}</span>
  <input
    type="range"
    aria-label="Step"
    aria-valuetext="{place ?? `Step ${step}`}: {act ? actionText(act.action) : 'the end'}"
    min="0"
    max={last}
    bind:value={() => step, goTo}
  />
  {#each Object.entries(jumps) as [label, target] (label)}
    <button disabled={target < 0} onclick={() => goTo(target)}>{label}</button>
  {/each}
  <code class={['action', { fault: act && isError(act) }]}>
    {act
      ? `${markOf(act)} ${actionText(act.action)}${act.measures.probe ? ' (probe)' : ''}`
      : 'The end'}
  </code>
</section>

<style>
  section {
    padding: 0.625rem 0.875rem;

    @media (width >= 60rem) {
      position: sticky;
      top: 0.5rem;
      z-index: 1;
    }
  }

  /* Where the columns stack, the step's own card is far below the drawing. */
  .action {
    width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;

    @media (width >= 60rem) {
      display: none;
    }
  }

  .play {
    width: 4.25rem;
  }

  .position {
    min-width: 6rem;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }

  input {
    flex: 1 1 14rem;
    height: 1.75rem;
  }
</style>
