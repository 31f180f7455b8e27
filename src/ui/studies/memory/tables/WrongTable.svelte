<!-- @component Each memory against each scenario: the sequences that ended with the target wrong. -->
<script lang="ts">
  import { groups } from 'd3';
  import type { ScienceId } from '../../../../engine/playbook/schema/parameters';
  import { SCENARIOS } from '../../../../engine/studies/memory/schema/arm';
  import { targetOf } from '../../../../engine/studies/memory/schema/science';
  import Explained from '../../../parts/Explained.svelte';
  import Rate from '../../../parts/Rate.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import type { ShownArm } from '../arms';
  import { amount } from '../wording';
  import ArmName from './ArmName.svelte';

  interface Props {
    world: ScienceId;
    arms: ShownArm[];
    current?: ShownArm;
    linkTo?(arm: ShownArm): string;
  }
  let { world, arms, current, linkTo }: Props = $props();

  const target = $derived(targetOf(world));
  const scenarios = $derived([...new Set(arms.map(({ scenario }) => scenario))]);
  const holding = $derived(arms.filter(({ memory }) => memory !== 'ace'));
  const rows = $derived(groups(holding, ({ label, driver }) => `${driver} ${label}`));
</script>

{#if arms.some(({ wrong }) => wrong.n > 0)}
  <section class="card stack tight">
    <h2><Explained text="Sequences that end wrong" /></h2>
    <p class="small muted">
      The {target.title} is unknown at the end, or missed by more than
      {amount(target.tolerance, target)}. With 95% intervals.
    </p>
    <Scrolls label="Sequences that end wrong">
      <table>
        <thead>
          <tr>
            <th><Explained text="Arm" /></th>
            {#each scenarios as scenario (scenario)}
              <th class="scenario">{scenario ? SCENARIOS[scenario].title : 'Wrong'}</th>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each rows as [name, same] (name)}
            <tr>
              {#if same[0]}<ArmName arm={same[0]} />{/if}
              {#each scenarios as scenario (scenario)}
                {const arm = $derived(same.find((candidate) => candidate.scenario === scenario))}
                <td>
                  {#if arm}
                    <a
                      href={linkTo?.(arm)}
                      aria-current={arm.index === current?.index}
                      style:--share="{(100 * arm.wrong.k) / (arm.wrong.n || 1)}%"
                    >
                      <Rate share={arm.wrong} />
                      {#if arm.notScored > 0}
                        <span class="small">{arm.notScored} not scored</span>
                      {/if}
                    </a>
                  {/if}
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </Scrolls>
  </section>
{/if}

<style>
  td {
    padding: 0.1875rem;
  }

  .scenario {
    padding-inline: 0.6875rem 0;
  }

  a {
    display: block;
    padding: 0.3rem 0.5rem;
    border-radius: 6px;
    background: color-mix(in oklab, var(--scale-loss) var(--share), transparent);
    color: inherit;
    text-decoration: none;
    --muted: var(--ink);
  }

  a :global(span) {
    display: inline-block;
    font-size: 0.75rem;
    white-space: nowrap;
  }

  a[href]:hover,
  a[aria-current='true'] {
    box-shadow: inset 0 0 0 1.5px var(--accent);
  }
</style>
