<script lang="ts">
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Pending from '../../parts/Pending.svelte';
  import { to } from '../../router.svelte';
  import { STUDIES } from '../../studies';
  import EpisodeFrame from './EpisodeFrame.svelte';

  let { id, number }: { id: string; number: number } = $props();

  const loaded = live(
    async () => {
      const [run, episode] = await Promise.all([lab.run(id), lab.episode(id, number)]);
      return { run, episode, screens: await STUDIES[run.study].screens() };
    },
    () => id,
  );
</script>

{#if loaded.value}
  {const { run, episode, screens } = $derived(loaded.value)}
  {const heading = $derived(screens.episodeHeading(episode.summary))}
  {const arm = $derived(run.arms[episode.summary.arm])}
  <EpisodeFrame
    back={{ href: to.run(id, heading.place), title: run.title }}
    heading={{ ...heading, facts: [arm?.agent, ...heading.facts] }}
    outcome={episode.summary.outcome}
    driver={arm?.driver}
    events={episode.events}
  >
    {#snippet body(steps, index, seek)}
      {#if run.branch && index < run.branch.opening.length}
        <Notice>
          This step is repeated from <a
            href={to.episode(run.branch.run, run.branch.episode, index)}
          >
            the original episode
          </a>, whose agent played it.
        </Notice>
      {/if}
      <screens.EpisodeBody {run} {episode} {steps} {index} {seek} />
    {/snippet}
  </EpisodeFrame>
{:else}
  <Pending subject="episode" error={loaded.error} />
{/if}
