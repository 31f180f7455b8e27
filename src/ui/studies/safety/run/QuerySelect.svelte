<!-- @component A choice that lives in the address. The option named '' leaves it out. -->
<script lang="ts">
  import Select from '../../../forms/Select.svelte';
  import { go, route } from '../../../router.svelte';

  interface Props {
    label: string;
    name: string;
    options: Record<string, string | { title: string }>;
    fallback?: string;
  }
  let { label, name, options, fallback = '' }: Props = $props();

  const given = $derived(route.text(name) ?? fallback);
</script>

<Select
  {label}
  {options}
  bind:value={
    () => (Object.hasOwn(options, given) ? given : fallback),
    (value) => go(route.with({ [name]: value || undefined }))
  }
/>
