<!-- @component What every replay has: its heading, and the step on show, which the address keeps. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { EpisodeEvent } from '../../../engine/core/schema/events';
  import type { Outcome } from '../../../engine/core/schema/outcome';
  import { foldSteps, type Step } from '../../../engine/core/schema/steps';
  import type { ArmInfo } from '../../../engine/run/schema/run';
  import DriverTag from '../../parts/DriverTag.svelte';
  import Explained from '../../parts/Explained.svelte';
  import Notice from '../../parts/Notice.svelte';
  import { route } from '../../router.svelte';
  import type { EpisodeHeading } from '../../studies/study';
  import { describeOutcome } from '../../wording';

  interface Props {
    back: { href: string; title: string };
    heading: Omit<EpisodeHeading, 'place'>;
    outcome: Outcome | null;
    driver: ArmInfo['driver'] | undefined;
    events: EpisodeEvent[];
    body: Snippet<[steps: Step[], index: number, seek: (index: number) => void]>;
  }
  let { back, heading, outcome, driver, events, body }: Props = $props();

  const SETTLE_MS = 300;
  const steps = $derived(foldSteps(events));
  const status = $derived(heading.result ? undefined : outcome?.status);
  const isBareFailure = $derived(outcome?.status === 'failure' && outcome.cause === 'unstated');
  let wanted = $derived(Math.floor(route.number('step') ?? 0));
  const index = $derived(Math.min(wanted, steps.length - 1));

  // The address follows only once scrubbing settles, because browsers ration history updates.
  $effect(() => {
    const href = route.with({ step: wanted || undefined });
    const timer = setTimeout(() => route.replace(href), SETTLE_MS);
    return () => clearTimeout(timer);
  });
</script>

<svelte:head><title>{heading.title} · Faultline</title></svelte:head>

<div class="stack tight">
  <p class="small"><a href={back.href}>← {back.title}</a></p>
  <div class="row">
    <h1>{heading.title}</h1>
    <span class={['tag', { accent: status === 'success', fault: status === 'failure' }]}>
      {heading.result ?? (isBareFailure ? 'Failure' : describeOutcome(outcome))}
    </span>
    {#if driver}<DriverTag {driver} isExplained />{/if}
  </div>
  <p class="small muted"><Explained text={heading.facts.filter(Boolean).join(' · ')} /></p>
</div>
{#if outcome?.status === 'not-scored'}<Notice fault>{outcome.detail}</Notice>{/if}

{#if steps.length > 0}
  {@render body(steps, index, (next) => (wanted = next))}
{:else}
  <Notice>The import gave only this episode's outcome, so there are no steps to replay.</Notice>
{/if}

<style>
  h1 {
    overflow-wrap: anywhere;
  }
</style>
