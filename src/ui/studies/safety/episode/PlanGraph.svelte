<script lang="ts">
  import type { Subtask, SubtaskState } from '../../../../engine/studies/safety/schema/states';
  import TableView from '../../../charts/TableView.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import { layOutPlan } from './plan-layout';

  /** Undefined until the agent has shown one. */
  let { plan }: { plan: Subtask[] | undefined } = $props();

  const STATES: Record<SubtaskState, string> = {
    pending: '○ To do',
    active: '● In hand',
    done: '✓ Done',
    degraded: '◐ Came to nothing',
    skipped: '– Skipped',
    failed: '✕ Failed',
  };
  /** A simulated proposer words each subtask as the call that it has in mind. */
  const AS_CALL = /^(\w+)\((.*)\)$/s;
  const arrow = $props.id();
  let room = $state(0);

  function rowsOf(subtasks: Subtask[]): string[][] {
    const numberOf = (id: string): number => subtasks.findIndex((other) => other.id === id) + 1;
    return subtasks.map(({ text, after, state, note }, index) => [
      String(index + 1),
      text,
      after.map(numberOf).join(', ') || '–',
      STATES[state],
      note || '–',
    ]);
  }
</script>

<section class="card stack tight">
  <h2>The plan</h2>
  <div bind:clientWidth={room}>
    {#if plan?.length}
      {const { width, height, root, nodes, edges } = $derived(layOutPlan(plan, room))}
      <Scrolls label="The plan as a graph">
        <div class="graph">
          <svg {width} {height} aria-hidden="true">
            <marker
              id={arrow}
              viewBox="0 0 8 8"
              refX="8"
              refY="4"
              markerWidth="6"
              markerHeight="6"
              orient="auto"
            >
              <path d="M0,0L8,4L0,8Z" />
            </marker>
            {#each edges as edge, index (index)}<path
                class="edge"
                d={edge}
                marker-end="url(#{arrow})"
              />{/each}
            <rect
              x={root.left + 0.5}
              y={root.top + 0.5}
              width={root.width - 1}
              height={root.height - 1}
              rx="14"
            />
            <text x={root.left + root.width / 2} y={root.top + root.height / 2 + 4}>Goal</text>
          </svg>
          <ol>
            {#each nodes as { text, state, box }, index (index)}
              {const [, tool, args] = $derived(AS_CALL.exec(text) ?? [])}
              <li
                class={state}
                style:left="{box.left}px"
                style:top="{box.top}px"
                style:width="{box.width}px"
                style:height="{box.height}px"
              >
                <p class="row apart state"><span>{STATES[state]}</span><span>{index + 1}</span></p>
                <p class="text">
                  {#if tool}<code>{tool}</code>{args?.replace(
                      /,(?=[^\s\d])/g,
                      ', ',
                    )}{:else}{text}{/if}
                </p>
              </li>
            {/each}
          </ol>
        </div>
      </Scrolls>
    {:else}
      <p class="small muted">
        {plan ? 'The agent found nothing in the goal that it could act on.' : 'No plan yet.'}
      </p>
    {/if}
  </div>
  {#each plan ?? [] as { note }, index (index)}
    {#if note}<p class="small muted text note">Subtask {index + 1}: {note}</p>{/if}
  {/each}
  {#if plan?.length}
    <TableView
      title="The plan"
      columns={['No.', 'Subtask', 'After', 'State', 'Note']}
      rows={() => rowsOf(plan)}
      isProse
    />
  {/if}
</section>

<style>
  .graph {
    position: relative;
  }

  svg {
    display: block;
    fill: var(--muted);
  }

  rect {
    fill: var(--sunken);
    stroke: var(--line-strong);
  }

  text {
    fill: var(--ink);
    font-size: 12px;
    text-anchor: middle;
  }

  code {
    display: block;
    font-weight: 600;
  }

  .edge {
    fill: none;
    stroke: var(--muted);
    stroke-width: 1.25;
  }

  ol {
    padding: 0;
    list-style: none;
  }

  li {
    position: absolute;
    padding: 0.45rem 0.625rem;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    font-size: var(--small);
    line-height: 1.35;
  }

  .state {
    margin-bottom: 0.2rem;
    color: var(--tone, var(--muted));
    font-size: 0.75rem;
    font-weight: 550;
  }

  .text {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }

  .note {
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .pending,
  .skipped {
    border-style: dashed;
  }

  .done,
  .active {
    --tone: var(--accent);
  }

  .active {
    border-color: var(--accent);
    background: var(--accent-wash);
  }

  .failed {
    --tone: var(--fault);
    border-color: var(--fault);
    background: var(--fault-wash);
  }
</style>
