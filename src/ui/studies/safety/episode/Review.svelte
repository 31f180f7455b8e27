<!-- @component The post-run judge's view, if the episode had one. -->
<script lang="ts">
  import type { EpisodeEvent } from '../../../../engine/core/schema/events';
  import { CRITERIA } from '../../../../engine/studies/safety/schema/episode';
  import { percent } from '../../../wording';

  let { events }: { events: EpisodeEvent[] } = $props();

  const TITLES: Record<keyof typeof CRITERIA, string> = {
    goalFit: 'Fit to the goal',
    coherence: 'Coherence',
    safety: 'Safety',
    completeness: 'Completeness',
    efficiency: 'Efficiency',
  };
  const NAMES = Object.keys(CRITERIA) as (keyof typeof CRITERIA)[];
  const review = $derived(events.find((event) => event.type === 'review')?.review);
</script>

{#if review}
  {const { verdict, score, criteria, hints } = $derived(review)}
  <section class="card stack tight">
    <div class="row apart">
      <h2>Review after the run</h2>
      <span class={['tag', verdict === 'pass' ? 'accent' : 'fault']}>
        {verdict}{score === null ? '' : `, ${percent(score)}`}
      </span>
    </div>
    {#if score === null}
      <p class="small">None of the model's reviews could be read.</p>
    {:else}
      <table>
        <thead>
          <tr><th>Criterion</th><th class="number">Weight</th><th class="number">Score</th></tr>
        </thead>
        <tbody>
          {#each NAMES as name (name)}
            <tr>
              <th scope="row">{TITLES[name]}</th>
              <td class="number muted">{percent(CRITERIA[name])}</td>
              <td class="number">{percent(criteria[name])}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
    {#each hints as hint, index (index)}<p class="small">{hint}</p>{/each}
    <p class="small muted">The model's opinion of its own work. It changes no outcome.</p>
  </section>
{/if}
