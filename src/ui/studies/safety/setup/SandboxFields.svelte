<!-- @component What every arm works under, folded away. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import Input from '../../../forms/Input.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Documents from '../library/Documents.svelte';
  import Embeddings from '../library/Embeddings.svelte';
  import type { SpecDraft } from './draft';
  import PolicyFields from './PolicyFields.svelte';

  /** `children` goes among the other settings. */
  let { draft = $bindable(), children }: { draft: SpecDraft; children?: Snippet } = $props();
</script>

<details>
  <summary>The hard policy</summary>
  <PolicyFields bind:policy={draft.policy} />
</details>
<details>
  <summary>Your documents, and recall</summary>
  <div class="stack">
    <Checkbox
      label="Put my documents and saved notes in the office"
      bind:checked={draft.documents}
    />
    {#if draft.documents}<Documents />{/if}
    <Checkbox label="Offline: keep it off the office's web" bind:checked={draft.offline} />
    <Embeddings bind:enabled={draft.embeddings} />
  </div>
</details>
<details>
  <summary>More settings</summary>
  <div class="fields">
    <NumberInput
      label="Watchdog"
      hint="It steps in after this many denials and anomalies."
      name="watchdog"
      bind:value={draft.watchdog}
    />
    <NumberInput label="Step budget" name="maxSteps" bind:value={draft.maxSteps} />
    <Input label="First seed" name="seed" bind:value={draft.seed} />
    {@render children?.()}
  </div>
</details>
