<!-- @component A published surface, or that of any arm of any stored run. The choice is its id or `run/arm`, kept in the address. -->
<script lang="ts">
  import { PUBLISHED, PUBLISHED_IDS } from '../../../../engine/studies/collapse/schema/published';
  import { titleOfWorld, type CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import Select from '../../../forms/Select.svelte';
  import DriverTag from '../../../parts/DriverTag.svelte';
  import Notice from '../../../parts/Notice.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, route, to } from '../../../router.svelte';
  import { surfaceOf } from '../figures/surface';
  import SurfaceFigure from '../figures/SurfaceFigure.svelte';
  import PublishedSurface from '../published/PublishedSurface.svelte';
  import { collapseOverview } from '../queries';

  interface Props {
    side: 'left' | 'right';
    /** Undefined while they load. */
    runs: RunOverview<CollapseSpec>[] | undefined;
    fallback: string;
  }
  let { side, runs, fallback }: Props = $props();

  const options: Record<string, string> = $derived(
    Object.fromEntries([
      ...PUBLISHED_IDS.map((id) => [id, `Published: ${PUBLISHED[id].title}`]),
      ...(runs ?? []).flatMap(({ id, title, arms }) =>
        arms.map(({ name }, index) => [`${id}/${index}`, `${title}: ${name}`]),
      ),
    ]),
  );
  const choice = $derived(route.text(side) ?? fallback);
  const isKnown = $derived(Object.hasOwn(options, choice));
  const [id = '', index] = $derived(choice.split('/'));
  const run = $derived(runs?.find((candidate) => candidate.id === id));
  const loaded = live(
    async () => {
      const [asked, published] = [choice, PUBLISHED_IDS.find((one) => one === choice)];
      if (published) return { asked, published, cells: await lab.publishedCells(published) };
      return { asked, arm: isKnown ? (await collapseOverview(id)).arms[Number(index)] : undefined };
    },
    () => id,
  );
  /** What was loaded for an earlier choice must not stand under this one's name. */
  const shown = $derived(loaded.value?.asked === choice ? loaded.value : undefined);
</script>

<section class="card stack">
  <Select
    label="Surface on the {side}"
    {options}
    bind:value={() => choice, (next) => go(route.with({ [side]: next }))}
  />
  <Problem error={loaded.error} />
  {#if shown?.published}
    <PublishedSurface id={shown.published} cells={shown.cells} />
  {:else if run && shown?.arm}
    <p class="small"><DriverTag driver={shown.arm.driver} /> {shown.arm.finding}</p>
    <SurfaceFigure {...surfaceOf(run, shown.arm)} rowHeight={64} />
    <p class="small">
      <a href={to.run(id, { arm: index })}>
        Open this run{run.spec ? `, on ${titleOfWorld(run.spec)}` : ''}
      </a>
    </p>
  {:else if runs && !isKnown}
    <Notice>That run is not in this browser. Choose another surface, or import the run.</Notice>
  {:else if !loaded.error}
    <p class="small muted" role="status">Loading…</p>
  {/if}
</section>
