<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import type { MemoryReport } from '../../../../engine/studies/memory/schema/report';
  import DriverTags from '../../../parts/DriverTags.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import { pValue } from '../../../wording';
  import type { ShownArm } from '../arms';
  import { decimal } from '../wording';

  let { report, arms }: { report: MemoryReport; arms: ShownArm[] } = $props();

  const pairs = $derived(
    report.comparisons.flatMap((comparison) => {
      const [one, other] = [comparison.arm, comparison.against].map((wanted) =>
        arms.find(({ index }) => index === wanted),
      );
      return one && other ? { ...comparison, one, other } : [];
    }),
  );
</script>

<section class="card stack">
  <h2>Paired comparisons</h2>
  {#each pairs as { one, other, finding, score, wrong } (`${one.index} ${other.index}`)}
    <div>
      <p><Explained text={finding} /> <DriverTags arms={[one, other]} /></p>
      <p class="small muted">
        {#if wrong}
          Of {counted(wrong.n, 'sequence')}, {one.label} alone ended wrong in {wrong.onlyArm}, and
          {other.label} alone in {wrong.onlyAgainst}. Exact paired test: {pValue(wrong.p)}.
        {/if}
        {#if score}
          Difference in score over {counted(score.n, 'sequence')}: {decimal(
            score.mean,
          )}{score.low === null ? '' : ` (${decimal(score.low)} to ${decimal(score.high)})`}.
        {/if}
      </p>
    </div>
  {:else}
    <p class="small muted">A paired comparison needs two arms that finished the same sequences.</p>
  {/each}
</section>
