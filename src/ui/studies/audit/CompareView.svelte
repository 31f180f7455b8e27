<!-- @component This set against another, task by task. -->
<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import { pageOf } from '../../../engine/playbook/schema/library';
  import { CAUSES, type TaskSide } from '../../../engine/studies/audit/schema/diagnosis';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Select from '../../forms/Select.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Pager from '../../parts/Pager.svelte';
  import Problem from '../../parts/Problem.svelte';
  import Scrolls from '../../parts/Scrolls.svelte';
  import { go, route, to } from '../../router.svelte';
  import { pValue } from '../../wording';

  let { id, title }: { id: string; title: string } = $props();

  const sets = live(lab.traceSets);
  const others = $derived(sets.value?.filter((set) => set.id !== id) ?? []);
  const other = $derived(others.find((set) => set.id === route.text('with')) ?? others[0]);
  const otherId = $derived(other?.id);
  const compared = live(async () => (otherId ? lab.compareTraces(id, otherId) : undefined));
</script>

{#snippet side(set: string, { passed, n, trace, causes }: TaskSide)}
  <td class={{ fault: passed < n }}>
    <a href={to.trace(set, trace)}>
      {n > 1 ? `${passed} of ${n} passed` : passed ? 'Passed' : 'Failed'}
    </a>
    <span class="small muted">
      {causes.map((kind) => CAUSES[kind].short.toLowerCase()).join(', ')}
    </span>
  </td>
{/snippet}

{#if other}
  <section class="card stack">
    <Select
      label="The second set"
      options={Object.fromEntries(others.map((set) => [set.id, set.title]))}
      bind:value={() => other.id, (next) => go(route.with({ with: next, row: undefined }))}
    />
    <Problem error={compared.error} />
    {#if compared.value}
      {const { finding, tasks, p, unshared } = $derived(compared.value)}
      {const page = $derived(pageOf(tasks, Math.floor(route.number('row') ?? 0)))}
      <h2>{finding}</h2>
      {#if tasks.length > 0}
        <p class="small muted">
          Exact sign test: {pValue(p)}. Tasks are matched by their ids alone.
          {#if unshared > 0}It leaves out {counted(unshared, 'task')} that only one set has.{/if}
        </p>
        <Scrolls label="Tasks">
          <table>
            <thead><tr><th>Task</th><th>{title}</th><th>{other.title}</th></tr></thead>
            <tbody>
              {#each page.rows as { task, sides } (task)}
                <tr>
                  <th scope="row">{task}</th>{@render side(id, sides[0])}{@render side(
                    other.id,
                    sides[1],
                  )}
                </tr>
              {/each}
            </tbody>
          </table>
        </Scrolls>
        <Pager {page} turn={(row) => go(route.with({ row }))} />
      {/if}
    {:else if !compared.error}
      <p class="muted" role="status">Comparing…</p>
    {/if}
  </section>
{:else if sets.value}
  <Notice>
    Import a second set with the same tasks, such as another model's, to compare the two.
  </Notice>
{/if}
