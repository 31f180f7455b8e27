<script lang="ts">
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Pending from '../../parts/Pending.svelte';
  import Tabs from '../../parts/Tabs.svelte';
  import { route } from '../../router.svelte';
  import ConsolidateView from './consolidate/ConsolidateView.svelte';
  import EntriesView from './EntriesView.svelte';
  import HistoryView from './HistoryView.svelte';
  import PlaybookHeader from './PlaybookHeader.svelte';
  import PromptView from './PromptView.svelte';
  import SimilarView from './SimilarView.svelte';

  let { id }: { id: string } = $props();

  const VIEWS = {
    entries: 'Entries',
    similar: 'Similar entries',
    prompt: 'What an agent is given',
    consolidate: 'Consolidate',
    history: 'History',
  };
  const outline = live(
    () => lab.playbookOutline(id),
    () => id,
  );
  const view = $derived(route.view(VIEWS));
</script>

{#if outline.value}
  <PlaybookHeader playbook={outline.value} />
  <Tabs views={VIEWS} current={view} />
  {#if view === 'prompt'}
    <PromptView {id} />
  {:else if view === 'similar'}
    <SimilarView {id} />
  {:else if view === 'history'}
    <HistoryView playbook={outline.value} />
  {:else if view === 'consolidate'}
    <ConsolidateView playbook={outline.value} />
  {/if}
  <!-- Hidden and not removed, so that an entry that is being typed outlasts a look at another tab. -->
  <div hidden={view !== 'entries'}><EntriesView playbook={outline.value} /></div>
{:else}
  <Pending subject="playbook" error={outline.error} />
{/if}
