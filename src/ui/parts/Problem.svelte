<script lang="ts">
  import { withFormLabels } from '../field-names';
  import Notice from './Notice.svelte';

  let { error }: { error: string | undefined } = $props();
</script>

{#if error}
  <Notice fault>{withFormLabels(error)}</Notice>
{/if}
