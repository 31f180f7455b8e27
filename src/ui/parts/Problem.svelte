<script lang="ts">
  import { withFormLabels } from '../wording';
  import Notice from './Notice.svelte';

  let { error }: { error: string | undefined } = $props();
</script>

{#if error}
  <Notice fault>{withFormLabels(error)}</Notice>
{/if}
