<!-- @component The loads that a user's traces met, laid over a measured boundary. -->
<script lang="ts">
  import { rollup, sum } from 'd3';
  import { counted } from '../../../../engine/core/schema/words';
  import { isAsHardAs } from '../../../../engine/studies/collapse/schema/loads';
  import type { ArmReport } from '../../../../engine/studies/collapse/schema/report';
  import type { CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import Figure from '../../../charts/Figure.svelte';
  import Select from '../../../forms/Select.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, route } from '../../../router.svelte';
  import { percent } from '../../../wording';
  import SearchDiagram from '../figures/SearchDiagram.svelte';
  import { sideOf, type Side } from '../placing';

  let { spec, arm }: { spec: CollapseSpec; arm: ArmReport } = $props();

  const CAPTION =
    'Each bar is a load that your traces reached, and is longer where more did. It points up if that load is safe, down if it is too large, and both ways if this run cannot tell.';
  const CAVEAT = 'This boundary was measured on another task than yours, and may not transfer.';

  const sets = live(lab.traceSets);
  const wanted = $derived(route.text('traces') ?? spec.workflow?.traces);
  const id = $derived(sets.value?.find((set) => set.id === wanted)?.id ?? '');
  const loads = live(
    async () =>
      id ? (await lab.auditOverview(id)).loads.filter(({ sc, dd }) => sc > 0 && dd > 0) : [],
    () => id,
  );

  const line = $derived(arm.contours.find(({ level }) => level === spec.target)?.crossings ?? []);

  /** The line leaves out a test that failed, so after one it vouches for no more than the advice does. */
  function sideNow(load: { sc: number; dd: number }): Side {
    const { withdrawn, safeSizes, load: advised } = arm.operatingPoint;
    if (withdrawn.some((test) => isAsHardAs(load, test))) return 'beyond';
    const side = sideOf(load, line, arm.sizes);
    const isAdvised =
      advised?.standing !== 'guess' && safeSizes.some((safe) => isAsHardAs(safe, load));
    return side === 'within' && withdrawn.length > 0 && !isAdvised ? 'unsure' : side;
  }

  const marks = $derived((loads.value ?? []).map((load) => ({ ...load, side: sideNow(load) })));
  const tally = $derived(
    rollup(
      marks,
      (all) => sum(all, ({ n }) => n),
      ({ side }) => side,
    ),
  );
  const on = (side: Side): number => tally.get(side) ?? 0;
</script>

{#if sets.value?.length}
  <section class="card stack">
    <h2>Your traces against this boundary</h2>
    <div class="fields">
      <Select
        label="Traces"
        options={{
          '': 'None',
          ...Object.fromEntries(sets.value.map((set) => [set.id, set.title])),
        }}
        bind:value={() => id, (traces) => go(route.with({ traces }))}
      />
    </div>
    <Problem error={loads.error} />
    {#if marks.length > 0}
      <p>
        Of {counted(sum(tally.values()), 'trace')}, {on('within')} stayed at a load that is safe for
        {percent(spec.target)} success, {on('beyond')} went beyond it, and for {on('unsure')} this run
        cannot tell. Only traces that pass an id to a tool are counted.
      </p>
      <Figure
        caption={spec.workflow ? CAPTION : `${CAPTION} ${CAVEAT}`}
        table={{
          title: 'Loads of the traces',
          columns: ['Load', 'Traces', 'Side of the line'],
          rows: () => marks.map(({ sc, dd, n, side }) => [`SC ${sc}, DD ${dd}`, String(n), side]),
        }}
      >
        <SearchDiagram cells={[]} boundary={line} level={spec.target} {marks} rowHeight={44} />
      </Figure>
    {/if}
  </section>
{/if}
