<script lang="ts">
  import Playbook from './Playbook.svelte';
  import PlaybookList from './PlaybookList.svelte';

  let { id }: { id: string | undefined } = $props();
</script>

{#if id}<Playbook {id} />{:else}<PlaybookList />{/if}
