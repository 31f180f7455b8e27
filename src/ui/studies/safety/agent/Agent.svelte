<script lang="ts">
  import { route } from '../../../router.svelte';
  import FollowUp from './FollowUp.svelte';
  import GoalForm from './GoalForm.svelte';
  import Session from './Session.svelte';

  let { id }: { id: string | undefined } = $props();

  const follows = $derived(route.text('follows'));
</script>

<svelte:head><title>Agent · Faultline</title></svelte:head>

{#if id}{#key id}<Session {id} />{/key}{:else if follows}{#key follows}<FollowUp
      id={follows}
    />{/key}{:else}<GoalForm />{/if}
