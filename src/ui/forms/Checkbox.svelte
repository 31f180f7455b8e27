<script lang="ts">
  let { label, checked = $bindable() }: { label: string; checked: boolean | undefined } = $props();
</script>

<label class="small"><input type="checkbox" bind:checked />{label}</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: 1.5rem;
    overflow-wrap: anywhere;
  }
</style>
