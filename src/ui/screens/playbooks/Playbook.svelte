<script lang="ts">
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Problem from '../../parts/Problem.svelte';
  import Tabs from '../../parts/Tabs.svelte';
  import { route, to } from '../../router.svelte';
  import EntriesView from './EntriesView.svelte';
  import HistoryView from './HistoryView.svelte';
  import PlaybookHeader from './PlaybookHeader.svelte';
  import PromptView from './PromptView.svelte';

  let { id }: { id: string } = $props();

  const VIEWS = { entries: 'Entries', prompt: 'What an agent is given', history: 'History' };
  const outline = live(
    () => lab.playbookOutline(id),
    () => id,
  );
  const view = $derived(
    Object.keys(VIEWS).find((name) => name === route.text('view')) ?? 'entries',
  );
</script>

{#if outline.value}
  <PlaybookHeader playbook={outline.value} />
  <Tabs views={VIEWS} current={view} />
  {#if view === 'prompt'}
    <PromptView {id} />
  {:else if view === 'history'}
    <HistoryView playbook={outline.value} />
  {:else}
    <EntriesView playbook={outline.value} />
  {/if}
{:else if outline.error}
  <h1>Cannot open this playbook</h1>
  <Problem error={outline.error} />
  <p class="muted">
    Playbooks stay in the browser that made them. To see someone else's, import its export.
    <a href={to.playbooks()}>Go to Playbooks</a>.
  </p>
{:else}
  <p class="muted" role="status">Loading the playbook…</p>
{/if}
