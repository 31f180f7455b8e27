<script lang="ts">
  import Keys from './Keys.svelte';
  import Storage from './Storage.svelte';
</script>

<svelte:head><title>Settings · Faultline</title></svelte:head>

<h1>Settings</h1>
<div class="split">
  <Keys />
  <Storage />
</div>
