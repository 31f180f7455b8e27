<script lang="ts">
  import { countedEntries, type PlaybookInfo } from '../../../engine/playbook/schema/library';
  import Select from '../../forms/Select.svelte';
  import Form from './Form.svelte';

  interface Props {
    others: PlaybookInfo[];
    merge: (other: string) => Promise<unknown>;
    close: () => void;
  }
  let { others, merge, close }: Props = $props();

  let chosen = $state<string>();
  const other = $derived(chosen ?? others[0]?.id ?? '');
  const options = $derived(
    Object.fromEntries(
      others.map(({ id, title, entries }) => [id, `${title} (${countedEntries(entries)})`]),
    ),
  );
</script>

<Form verb="Merge" {close} save={() => merge(other)}>
  <Select
    label="Playbook to merge into this one"
    hint="Only equal texts are joined. Those that read alike both stay, side by side under Similar entries. The other playbook stays as it is, and you can undo."
    {options}
    bind:value={() => other, (id) => (chosen = id)}
  />
</Form>
