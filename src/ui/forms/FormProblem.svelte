<!-- @component What is wrong with a form. Each fault marks its field, and has its label as a link to it. -->
<script lang="ts">
  import { on } from 'svelte/events';
  import { createSubscriber } from 'svelte/reactivity';
  import { faultsIn, fieldName, ofArm } from '../field-names';
  import Notice from '../parts/Notice.svelte';
  import { controlAt, mark, reveal, unmark, type Control } from './faults';

  let { error, form }: { error: string; form: HTMLElement | undefined } = $props();

  let located = $state.raw<{ path?: string; text: string; control?: Control }[]>([]);

  /** A folded arm has no controls, so they are looked for again whenever something unfolds. */
  const watchFolds = createSubscriber((update) =>
    on(document, 'toggle', () => void setTimeout(update), { capture: true }),
  );

  $effect(() => {
    watchFolds();
    const faults = faultsIn(error).map((fault) => ({
      ...fault,
      control: form && fault.path ? controlAt(form, fault.path) : undefined,
    }));
    located = faults;
    for (const { control, text } of faults) if (control) mark(control, text);
    return () => {
      for (const { control } of faults) if (control) unmark(control);
    };
  });
</script>

<Notice fault>
  {#each located as { path = '', text, control }, index (index)}
    <p>
      {#if control}
        <button class="link" onclick={() => reveal(control)}>
          {ofArm(control.labels?.[0]?.textContent ?? '', path)}
        </button>:
      {:else if path}
        {fieldName(path)}:
      {/if}
      {text}
    </p>
  {/each}
</Notice>
