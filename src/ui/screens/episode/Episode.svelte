<script lang="ts">
  import { foldSteps } from '../../../engine/schema/steps';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import DriverTag from '../../parts/DriverTag.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Pending from '../../parts/Pending.svelte';
  import { route, to } from '../../router.svelte';
  import { STUDIES } from '../../studies';
  import { describeOutcome } from '../../wording';

  let { id, number }: { id: string; number: number } = $props();

  const SETTLE_MS = 300;
  const loaded = live(
    async () => {
      const [run, episode] = await Promise.all([lab.run(id), lab.episode(id, number)]);
      return { run, episode, screens: await STUDIES[run.study].screens() };
    },
    () => id,
  );
  const steps = $derived(foldSteps(loaded.value?.episode.events ?? []));
  const heading = $derived(loaded.value?.screens.episodeHeading(loaded.value.episode.summary));

  const against = $derived(route.number('against'));
  let wanted = $derived(Math.floor(route.number('step') ?? 0));
  const index = $derived(Math.min(wanted, steps.length - 1));

  // The address follows only once scrubbing settles, because browsers ration history updates.
  $effect(() => {
    const href = to.episode(id, number, wanted || undefined, against);
    const timer = setTimeout(() => history.replaceState(null, '', (route.hash = href)), SETTLE_MS);
    return () => clearTimeout(timer);
  });
</script>

<svelte:head><title>{heading?.title ?? 'Episode'} · Faultline</title></svelte:head>

{#if loaded.value && heading}
  {const { run, episode, screens } = $derived(loaded.value)}
  {const { outcome } = $derived(episode.summary)}
  {const arm = $derived(run.arms[episode.summary.arm])}
  {const status = $derived(heading.result ? undefined : outcome?.status)}
  <div class="stack tight">
    <p class="small"><a href={to.run(id, heading.place)}>← {run.title}</a></p>
    <div class="row">
      <h1>{heading.title}</h1>
      <span class={['tag', { accent: status === 'success', fault: status === 'failure' }]}>
        {heading.result ?? describeOutcome(outcome)}
      </span>
      {#if arm}<DriverTag driver={arm.driver} />{/if}
    </div>
    <p class="small muted">{[arm?.agent, ...heading.facts].filter(Boolean).join(' · ')}</p>
  </div>
  {#if outcome?.status === 'not-scored'}<Notice fault>{outcome.detail}</Notice>{/if}

  {#if steps.length > 0}
    {#if run.branch && index < run.branch.opening.length}
      <Notice>
        This step is repeated from <a href={to.episode(run.branch.run, run.branch.episode, index)}>
          the original episode
        </a>, whose agent played it.
      </Notice>
    {/if}
    <screens.EpisodeBody {run} {episode} {steps} {index} seek={(next) => (wanted = next)} />
  {:else}
    <Notice>The import gave only this episode's outcome, so there are no steps to replay.</Notice>
  {/if}
{:else}
  <Pending subject="episode" error={loaded.error} />
{/if}
