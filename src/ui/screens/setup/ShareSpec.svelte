<script lang="ts">
  import { specText, type Spec } from '../../../engine/studies/schema/spec';
  import { download } from '../../files.svelte';
  import Input from '../../forms/Input.svelte';
  import { to } from '../../router.svelte';

  let { spec }: { spec: Spec } = $props();

  let isShown = $state(false);
  const link = $derived(new URL(to.setup({ spec: JSON.stringify(spec) }), location.href).href);

  async function copy(): Promise<void> {
    isShown = true;
    // Where the clipboard is barred, the field below still has the link.
    await navigator.clipboard?.writeText(link).catch(() => undefined);
  }
</script>

<div class="row apart small">
  <button class="link" onclick={copy}>Copy a link</button>
  <button class="link" onclick={() => download(new File([specText(spec)], 'faultline.spec.json'))}>
    Save the spec
  </button>
</div>
{#if isShown}<Input
    label="Link to this setup"
    hint="It carries the spec and no key."
    readonly
    value={link}
  />{/if}
