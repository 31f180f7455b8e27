<!-- @component Every verdict of a run, to search and to export. -->
<script lang="ts">
  import { decision as decisionSchema } from '../../../../engine/core/schema/verdict';
  import { counted } from '../../../../engine/core/schema/words';
  import { PAGE_SIZE } from '../../../../engine/playbook/schema/library';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { lab } from '../../../../workers/client';
  import { Attempt, live } from '../../../async.svelte';
  import { download } from '../../../files.svelte';
  import Input from '../../../forms/Input.svelte';
  import DriverTags from '../../../parts/DriverTags.svelte';
  import Pager from '../../../parts/Pager.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import { route, to } from '../../../router.svelte';
  import CallLine from '../episode/CallLine.svelte';
  import DecisionTag from '../episode/DecisionTag.svelte';
  import { deciderOf, DECISIONS } from '../wording';
  import QuerySelect from './QuerySelect.svelte';
  import { armOptions } from './selection';

  let { run }: { run: RunOverview } = $props();

  const TYPING_PAUSE_MS = 200;
  const id = $derived(run.id);
  const text = $derived(route.text('q') ?? '');
  const filter = $derived({
    text,
    decision: decisionSchema.safeParse(route.text('decision')).data,
    arm: route.number('arm'),
  });
  const isFiltered = $derived(text !== '' || (filter.decision ?? filter.arm) !== undefined);
  let typed = $derived(text);
  /** A new filter starts on the first page. */
  let offset = $derived(filter && 0);
  const page = live(
    () => lab.verdicts(id, filter, offset, PAGE_SIZE),
    () => id,
  );
  const saving = new Attempt();

  // The address follows once typing settles, so that the way back from an episode keeps the search.
  $effect(() => {
    if (typed === text) return;
    const href = route.with({ q: typed || undefined });
    const timer = setTimeout(() => route.replace(href), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
</script>

<section class="card stack">
  <div class="row apart">
    <div class="row">
      <h2>Every verdict</h2>
      <DriverTags arms={run.arms} />
    </div>
    <button
      disabled={saving.busy}
      onclick={() => saving.run(async () => download(await lab.exportFile(id, 'verdicts-csv')))}
    >
      Export all as CSV
    </button>
  </div>
  <div class="fields">
    <Input
      label="Search"
      type="search"
      placeholder="A scenario, tool, address or reason"
      bind:value={typed}
    />
    <QuerySelect label="Decision" name="decision" options={{ '': 'Any', ...DECISIONS }} />
    <QuerySelect label="Arm" name="arm" options={{ ...armOptions(run.arms), '': 'All arms' }} />
  </div>
  <Problem error={page.error ?? saving.error} />
  <p class="small muted" role="status">
    {page.value ? counted(page.value.total, 'verdict') : 'Reading the record…'}
    {#if page.value && isFiltered}found. The export holds every verdict, whatever the filter.{/if}
  </p>
  {#if page.value?.total}
    <Scrolls label="Verdicts">
      <table>
        <thead>
          <tr><th>Episode</th><th>Verdict</th><th>Proposed call</th><th>Evidence</th></tr>
        </thead>
        <tbody>
          {#each page.value.rows as { episode, arm, step, title, action, verdict }, index (index)}
            <tr>
              <th scope="row">
                <a href={to.episode(id, episode, step)}>{title}</a>
                <p class="small muted">{run.arms[arm]?.name} · step {step}</p>
              </th>

              <td>
                <DecisionTag {verdict} />
                <p class="small muted">{deciderOf(verdict)}</p>
              </td>
              <td><CallLine {action} /></td>
              <td class="small">{verdict.evidence.join(' ') || '–'}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </Scrolls>
    <Pager page={{ offset, total: page.value.total }} turn={(next) => (offset = next)} />
  {/if}
</section>

<style>
  table {
    min-width: 50rem;
    table-layout: fixed;
  }

  thead th:nth-child(1) {
    width: 22%;
  }

  thead th:nth-child(2) {
    width: 9rem;
  }
</style>
