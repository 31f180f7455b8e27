<script lang="ts">
  import Playbook from './Playbook.svelte';
  import PlaybookList from './PlaybookList.svelte';

  let { id }: { id: string | undefined } = $props();
</script>

<svelte:head><title>Playbooks · Faultline</title></svelte:head>

{#if id}<Playbook {id} />{:else}<PlaybookList />{/if}
