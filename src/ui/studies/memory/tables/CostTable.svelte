<script lang="ts">
  import Explained from '../../../parts/Explained.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import { dollars, whole } from '../../../wording';
  import type { ShownArm } from '../arms';
  import { decimal } from '../wording';
  import ArmName from './ArmName.svelte';

  let { arms }: { arms: ShownArm[] } = $props();

  const COLUMNS: Record<string, (arm: ShownArm) => string> = {
    Cost: ({ cost }) => dollars(cost.usd),
    Tokens: ({ cost }) => (cost.tokens === null ? 'unknown' : whole(cost.tokens)),
    'Tokens recalled': ({ cost }) => whole(cost.recalledTokens),
    'Prompt cap': ({ promptCap }) => (promptCap === null ? '–' : whole(promptCap)),
    'Entries left out': ({ cost }) => decimal(cost.leftOut, 1),
    'Replies lost': ({ calls }) => `${whole(calls.lost)}/${whole(calls.total)}`,
    'Replies cut short': ({ calls }) => `${whole(calls.capped)}/${whole(calls.total)}`,
  };
</script>

<section class="card stack tight">
  <h2>Cost of an episode</h2>
  {#if arms.every(({ simulated }) => simulated)}
    <p class="small muted">Nothing: these agents are simulated, and call no model.</p>
  {:else}
    <p class="small muted">
      Costs are means for one episode, and replies are counted over the whole run. A reply that is
      unreadable or cut short lowers the score, through no fault of the memory.
    </p>
    <Scrolls label="Cost of an episode">
      <table>
        <thead>
          <tr>
            <th><Explained text="Arm" /></th>
            {#each Object.keys(COLUMNS) as name (name)}<th class="number">{name}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each arms as arm (arm.index)}
            <tr>
              <ArmName {arm} />
              {#each Object.entries(COLUMNS) as [name, textOf] (name)}
                <td class="number">{textOf(arm)}</td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </Scrolls>
  {/if}
</section>
