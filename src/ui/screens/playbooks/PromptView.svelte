<script lang="ts">
  import { countedEntries } from '../../../engine/playbook/schema/library';
  import { DEFAULT_PROMPT_CAP } from '../../../engine/studies/memory/schema/arm';
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import NumberInput from '../../forms/NumberInput.svelte';
  import Pager from '../../parts/Pager.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { whole } from '../../wording';

  let { id }: { id: string } = $props();

  let cap = $state<number | string | undefined>(DEFAULT_PROMPT_CAP);
  let offset = $state(0);
  let copied = $state<string>();
  const copying = new Attempt();
  const prompt = live(
    () => lab.playbookPrompt(id, cap as number, offset),
    () => id,
  );

  async function copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
    } catch (cause) {
      throw new Error('This browser bars the clipboard. Select the text and copy it.', { cause });
    }
    copied = text;
  }
</script>

<div class="split">
  <section class="card stack">
    <div class="row apart">
      <h2>The exact text</h2>
      <button
        disabled={!prompt.value?.text}
        onclick={() => copying.run(() => copy(prompt.value?.text ?? ''))}
      >
        {copied && copied === prompt.value?.text ? 'Copied' : 'Copy the text'}
      </button>
    </div>
    <div class="cap">
      <NumberInput
        label="Cap, in tokens"
        hint="It limits what enters a prompt, never what is kept."
        bind:value={cap}
      />
    </div>
    <Problem error={prompt.error ?? copying.error} />
    {#if prompt.value}
      {const { text, shown, retired, leftOut } = $derived(prompt.value)}
      <p role="status">
        {countedEntries(shown)} given, {whole(leftOut.total)} left out{retired > 0
          ? `, ${whole(retired)} retired`
          : ''}.
      </p>
      {#if text}<pre aria-label="Text for an agent" role="region">{text}</pre>{/if}
    {/if}
  </section>

  {#if prompt.value}
    <section class="card stack">
      <h2>Left out by the cap</h2>
      {#each prompt.value.leftOut.rows as entry (entry.id)}
        <div class="small">
          <code class="muted">{entry.id}</code>
          <p class="clipped">{entry.text}</p>
        </div>
      {:else}
        <p class="muted">Nothing. Every entry in use fits.</p>
      {/each}
      <Pager page={prompt.value.leftOut} turn={(next) => (offset = next)} />
    </section>
  {/if}
</div>

<style>
  .cap {
    max-width: 21rem;
  }

  pre {
    max-height: none;
  }

  code {
    font-size: 0.75rem;
    overflow-wrap: anywhere;
  }

  .clipped {
    max-height: 3lh;
    overflow: hidden;
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
