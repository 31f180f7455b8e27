<!-- @component Edits an entry, or without one adds to a section. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Entry, Estimates } from '../../../engine/core/schema/entry';
  import { sameJson } from '../../../engine/core/schema/json';
  import type { PlaybookOutline } from '../../../engine/playbook/schema/library';
  import { SCIENCES } from '../../../engine/studies/memory/schema/science';
  import { lab } from '../../../workers/client';
  import Input from '../../forms/Input.svelte';
  import NumberInput from '../../forms/NumberInput.svelte';
  import TextArea from '../../forms/TextArea.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Form from './Form.svelte';
  import { sectionTitle } from './labels';

  interface Props {
    playbook: PlaybookOutline;
    entry?: Entry;
    section?: string;
    close: () => void;
  }
  let { playbook, entry, section: browsed, close }: Props = $props();

  const SUGGESTED_SECTIONS = 50;
  const suggestions = $props.id();
  const began = untrack(() => entry);
  const parameters = untrack(() =>
    Object.entries(playbook.world ? SCIENCES[playbook.world].parameters : {}),
  );

  let text = $state(began?.text ?? '');
  let section = $state(
    untrack(() => began?.section ?? browsed ?? playbook.sections[0]?.name ?? 'strategies'),
  );
  const typed = $state(
    parameters.map(([name, parameter]) => {
      const guess: Partial<Record<'mean' | 'sd', number | string>> = {
        ...began?.estimates?.[name],
      };
      return { name, parameter, guess };
    }),
  );

  // The worker refuses a figure that is missing or is no number.
  const numbers = $derived(
    Object.fromEntries(
      typed
        .filter(({ guess }) => guess.mean !== undefined || guess.sd !== undefined)
        .map(({ name, guess }) => [name, { ...guess }]),
    ) as Estimates,
  );
  const drift = $derived.by(() => {
    if (!began?.estimates || typed.length === 0) return undefined;
    const [isTextNew, areNumbersNew] = [text !== began.text, !sameJson(numbers, began.estimates)];
    if (isTextNew === areNumbersNew) return undefined;
    if (isTextNew)
      return 'The estimates are as they were. If you changed a figure, change it there too.';
    return began.origin === 'measured'
      ? 'Saving writes the text anew from these estimates.'
      : 'The text is as it was. If it gives a figure, change that too.';
  });

  function save(): Promise<unknown> {
    const fields = { text, section, estimates: typed.length > 0 ? numbers : began?.estimates };
    return lab.editPlaybook(
      playbook.id,
      began
        ? {
            op: 'edit',
            id: began.id,
            was: began.text,
            had: $state.snapshot(began.estimates) ?? {},
            ...fields,
          }
        : { op: 'add', ...fields },
    );
  }
</script>

<Form verb={began ? 'Save' : 'Add'} {save} {close}>
  <TextArea label="Text" rows={4} bind:value={text} />
  <Input label="Section" list={suggestions} bind:value={section} />
  <datalist id={suggestions}>
    {#each playbook.sections.slice(0, SUGGESTED_SECTIONS) as { name } (name)}<option value={name}
      ></option>{/each}
  </datalist>
  {#if typed.length > 0}
    <details open={began?.estimates !== undefined}>
      <summary>Estimates</summary>
      <div class="stack">
        <p class="small muted">
          A simulated agent reads only these. Leave a pair blank to say nothing of it.
        </p>
        {#each typed as { name, parameter, guess } (name)}
          <div class="fields">
            <NumberInput
              label="{sectionTitle(parameter.title)}{parameter.unit && `, ${parameter.unit}`}"
              bind:value={guess.mean}
            />
            <NumberInput label="Its standard deviation" bind:value={guess.sd} />
          </div>
        {/each}
      </div>
    </details>
  {/if}
  {#if drift}<Notice>{drift}</Notice>{/if}
</Form>
