<script lang="ts">
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import Input from '../../../forms/Input.svelte';
  import type { KeyDrafts } from '../../../forms/keys.svelte';
  import ModelFields from '../../../forms/ModelFields.svelte';
  import Select from '../../../forms/Select.svelte';
  import TextArea from '../../../forms/TextArea.svelte';
  import type { ArmDraft } from './draft';

  let { arm = $bindable(), keys }: { arm: ArmDraft; keys: KeyDrafts } = $props();

  const [playbooks, rules] = [live(lab.playbooks), live(lab.storedRules)];
  const rulesId = $derived(typeof arm.rules === 'string' ? arm.rules : 'written');

  /** One that the spec names stays listed, stored or not. */
  function optionsOf(
    stored: { id: string; title: string }[] = [],
    chosen = '',
  ): Record<string, string> {
    const titles = Object.fromEntries(stored.map(({ id, title }) => [id, title]));
    return { '': 'None', ...(chosen && { [chosen]: 'As the spec gives it' }), ...titles };
  }
</script>

<ModelFields bind:model={arm.agent.model} {keys} />
<details open={Boolean(arm.prompt || arm.playbook || arm.rules)}>
  <summary>A new prompt, a playbook or rules</summary>
  <div class="stack">
    <TextArea label="System prompt, in place of the log's" rows={4} bind:value={arm.prompt} />
    <div class="fields">
      <Select
        label="Playbook"
        options={optionsOf(playbooks.value, arm.playbook)}
        bind:value={arm.playbook}
      />
      <Select
        label="Rules"
        hint="A write that breaks one goes back to the model."
        options={optionsOf(rules.value, rulesId)}
        bind:value={() => rulesId, (id) => (arm.rules = id)}
      />
      <Input label="Name" placeholder="optional" name="name" bind:value={arm.name} />
    </div>
  </div>
</details>
