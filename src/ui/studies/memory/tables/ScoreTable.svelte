<script lang="ts">
  import { QUESTION_TYPES, type Baselines } from '../../../../engine/core/schema/grade';
  import Explained from '../../../parts/Explained.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import { capitalised } from '../../../wording';
  import type { ShownArm } from '../arms';
  import { BASELINES, decimal } from '../wording';
  import ArmName from './ArmName.svelte';
  import Mean from './Mean.svelte';

  let { arms }: { arms: ShownArm[] } = $props();

  const baselines = $derived(
    arms.some((arm) => arm.baselines) ? (Object.keys(BASELINES) as (keyof Baselines)[]) : [],
  );
  const types = $derived(
    QUESTION_TYPES.filter((type) => arms.some((arm) => arm.scoreByType[type])),
  );
</script>

<section class="card stack tight">
  <h2>Scores</h2>
  <p class="small muted">
    <Explained text="From 0 to 1: means over n sequences, with 95% intervals." />
    {#if baselines.length === 0 && arms.some(({ score }) => score)}They are drawn or imported, so
      they have no baselines.{/if}
  </p>
  <Scrolls label="Scores">
    <table>
      <thead>
        <tr>
          <th><Explained text="Arm" /></th><th class="number">n</th><th class="number">Score</th>
          {#each baselines as name (name)}<th class="number">
              <Explained text={capitalised(BASELINES[name])} />
            </th>{/each}
          {#each types as type (type)}<th class="number">
              <Explained text={capitalised(type)} />
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each arms as arm (arm.index)}
          <tr>
            <ArmName {arm} />
            <td class="number">{arm.score?.n ?? 0}</td>
            <td class="number"><Mean average={arm.score} /></td>
            {#each baselines as name (name)}
              <td class="number muted">{decimal(arm.baselines?.[name])}</td>
            {/each}
            {#each types as type (type)}
              <td class="number"><Mean average={arm.scoreByType[type]} /></td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </Scrolls>
</section>
