<script lang="ts">
  import { lab } from '../../workers/client';
  import { live } from '../async.svelte';
  import Checkbox from './Checkbox.svelte';
  import Input from './Input.svelte';
  import type { KeyDrafts } from './keys.svelte';

  let { origin, keys }: { origin: string | undefined; keys: KeyDrafts } = $props();
  const held = live(lab.heldKeys);
  const { typed, remember, useHeld } = $derived(keys);
  const isHeld = $derived(held.value?.some((key) => key.origin === origin));
</script>

{#if origin}
  <div class="stack tight">
    <Input
      label="API key"
      type="password"
      placeholder={isHeld && keys.usesHeld(origin) ? 'Already given' : undefined}
      hint="Sent only to {origin}."
      bind:value={() => typed[origin] ?? '', (key) => (typed[origin] = key)}
    />
    {#if typed[origin]}
      <Checkbox
        label="Remember it in this browser, unencrypted"
        bind:checked={() => remember[origin] ?? false, (on) => (remember[origin] = on)}
      />
    {:else if isHeld}
      <Checkbox
        label="Use the key already held for this address"
        bind:checked={() => keys.usesHeld(origin), (on) => (useHeld[origin] = on)}
      />
    {/if}
  </div>
{:else}
  <Input label="API key" hint="Give the base URL first." disabled value="" />
{/if}
