<!-- @component The surface of any arm of any stored run. The choice is `run/arm`, kept in the address. -->
<script lang="ts">
  import type { CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { live } from '../../../async.svelte';
  import Select from '../../../forms/Select.svelte';
  import DriverTag from '../../../parts/DriverTag.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, route } from '../../../router.svelte';
  import { surfaceOf } from '../figures/surface';
  import SurfaceFigure from '../figures/SurfaceFigure.svelte';
  import { collapseOverview } from '../queries';

  let {
    side,
    runs,
    fallback,
  }: { side: 'left' | 'right'; runs: RunOverview<CollapseSpec>[]; fallback: string } = $props();

  const options = $derived(
    Object.fromEntries(
      runs.flatMap(({ id, title, arms }) =>
        arms.map(({ name }, index) => [`${id}/${index}`, `${title}: ${name}`]),
      ),
    ),
  );
  const choice = $derived(route.text(side) ?? fallback);
  const [id = '', index] = $derived(choice.split('/'));
  const run = $derived(runs.find((candidate) => candidate.id === id));
  const loaded = live(
    () => collapseOverview(id),
    () => id,
  );
  const arm = $derived(run && loaded.value?.arms[Number(index)]);
</script>

<section class="card stack">
  <Select
    label="Surface on the {side}"
    {options}
    bind:value={() => choice, (next) => go(route.with({ [side]: next }))}
  />
  <Problem error={loaded.error} />
  {#if run && arm}
    <p class="small"><DriverTag driver={arm.driver} /> {arm.finding}</p>
    <SurfaceFigure {...surfaceOf(run, arm)} rowHeight={64} />
  {/if}
</section>
