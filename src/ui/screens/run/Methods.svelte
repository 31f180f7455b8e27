<script lang="ts">
  import Explained from '../../parts/Explained.svelte';

  let { report }: { report: { methods: string } } = $props();
</script>

<section class="card stack tight">
  <h2>Methods</h2>
  <p class="small"><Explained text={report.methods} /></p>
</section>
