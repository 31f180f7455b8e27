<script lang="ts">
  import GoalForm from './GoalForm.svelte';
  import Session from './Session.svelte';

  let { id }: { id: string | undefined } = $props();
</script>

<svelte:head><title>Agent · Faultline</title></svelte:head>

{#if id}<Session {id} />{:else}<GoalForm />{/if}
