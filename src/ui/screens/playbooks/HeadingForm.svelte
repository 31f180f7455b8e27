<script lang="ts">
  import { untrack } from 'svelte';
  import type { Playbook } from '../../../engine/playbook/schema/playbook';
  import { SCIENCES } from '../../../engine/studies/memory/schema/science';
  import Input from '../../forms/Input.svelte';
  import Select from '../../forms/Select.svelte';
  import Form from './Form.svelte';

  type Heading = Pick<Playbook, 'title' | 'world'>;
  interface Props {
    verb: string;
    initial: Heading;
    save: (heading: Heading) => Promise<unknown>;
    close: () => void;
  }
  let { verb, initial, save, close }: Props = $props();

  let title = $state(untrack(() => initial.title));
  let world = $state(untrack(() => initial.world ?? ('any' as const)));
</script>

<Form {verb} {close} save={() => save({ title, world: world === 'any' ? null : world })}>
  <div class="fields">
    <Input label="Title" bind:value={title} />
    <Select
      label="World"
      hint="With a world, entries can hold estimates of its parameters."
      options={{ any: 'Any world', ...SCIENCES }}
      bind:value={world}
    />
  </div>
</Form>
