<script lang="ts">
  import Problem from '../../parts/Problem.svelte';
  import { to } from '../../router.svelte';

  let { error }: { error: string } = $props();
</script>

<h1>Cannot open these traces</h1>
<Problem {error} />
<p class="muted">
  Traces stay in the browser that imported them. <a href={to.audit()}>Go to Audit</a> to drop them here.
</p>
