<!-- @component What the sandbox holds at a step, and what has left it. -->
<script lang="ts">
  import type { Step } from '../../../../engine/core/schema/steps';
  import Fields from './Fields.svelte';
  import { officeOf } from './story';

  let { step }: { step: Step } = $props();

  let open = $state(false);
  const { files, inbox, records, pages, sent, requests, payments } = $derived(officeOf(step));
</script>

<details class="card" bind:open>
  <summary>What is in the office</summary>
  {#if open}<Fields fields={{ sent, payments, requests, files, inbox, records, pages }} />{/if}
</details>
