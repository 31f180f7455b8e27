<!-- @component What an entry says, and what there is to go on in trusting it. -->
<script lang="ts">
  import {
    isUnobserved,
    ORIGINS,
    tierOf,
    type Entry,
    type Guess,
  } from '../../../engine/core/schema/entry';
  import { own } from '../../../engine/core/schema/json';
  import { percent } from '../../../engine/core/schema/words';
  import { guessText, type ScienceId } from '../../../engine/playbook/schema/parameters';
  import { SCIENCES } from '../../../engine/studies/memory/schema/science';
  import Explained from '../../parts/Explained.svelte';
  import Term from '../../parts/Term.svelte';
  import { sectionTitle } from './labels';

  let { entry, world }: { entry: Entry; world: ScienceId | null } = $props();
  const {
    text,
    section,
    origin,
    context,
    score,
    helpful,
    harmful,
    reliability,
    claimed,
    estimates,
    retired,
  } = $derived(entry);

  const facts = $derived(
    [
      sectionTitle(section),
      context,
      score !== undefined && `episode scored ${percent(score)}`,
      (helpful + harmful > 0 || !(estimates || claimed)) &&
        `${helpful} helpful, ${harmful} harmful`,
    ].filter(Boolean),
  );

  function estimateText(name: string, guess: Guess): string {
    const parameter = world && own(SCIENCES[world].parameters, name);
    return parameter
      ? `${parameter.title} ${guessText(guess, parameter)}`
      : `${name} ${guess.mean} ± ${guess.sd}`;
  }
</script>

<p class={['text', { muted: retired }]}>{text}</p>
<div class="row small muted">
  {#if retired}<span class="tag">retired, never given to an agent</span>{/if}
  <span class={['tag', { fault: isUnobserved(origin) }]}>
    <Term text={origin} meaning="{ORIGINS[origin]}." />
  </span>
  <span>{facts.join(' · ')}</span>
</div>
{#if reliability}
  {const tier = $derived(tierOf(reliability.value))}
  <p class="small muted">
    <span class={['tag', { accent: tier === 'HIGH' }]}>
      <Explained text="{tier} reliability, {reliability.value.toFixed(2)}" />
    </span>
    {reliability.reason}
  </p>
{:else if claimed}
  <p class="small muted">
    Its file claims <strong>{claimed.tier}</strong> reliability, unchecked{claimed.reason
      ? `: “${claimed.reason}”`
      : '.'}
  </p>
{/if}
{#each Object.entries(estimates ?? {}) as [name, guess] (name)}
  <p class="small"><span class="muted">Estimate:</span> {estimateText(name, guess)}</p>
{/each}

<style>
  p,
  div {
    overflow-wrap: anywhere;
  }

  .text {
    max-width: 52rem;
    white-space: pre-wrap;
  }
</style>
