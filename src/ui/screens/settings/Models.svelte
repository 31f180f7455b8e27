<script lang="ts">
  import { check } from '../../../engine/core/schema/zod';
  import { modelSpec, nameOfConnection, type ModelSpec } from '../../../engine/models/schema/model';
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import { blankModel, draftOfModel, modelOf, originOfUrl } from '../../forms/drafts';
  import { KeyDrafts } from '../../forms/keys.svelte';
  import ModelSettings from '../../forms/ModelSettings.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Problem from '../../parts/Problem.svelte';

  let model = $state(blankModel('openai'));
  const keys = new KeyDrafts(true);
  const connected = live(lab.connectedModels);
  const saving = new Attempt();
  const origin = $derived(originOfUrl(model.baseUrl) ?? '');
  const name = $derived(origin && nameOfConnection(model));
  const isListed = $derived(connected.value?.some((one) => nameOfConnection(one) === name));
  /** The name of the model that the form was filled from, or has just saved. */
  let loaded = $state('');

  function edit(one: ModelSpec): void {
    [model, loaded] = [draftOfModel(one), nameOfConnection(one)];
  }

  async function save(): Promise<void> {
    if (model.id) await lab.connectModels([check(modelSpec, modelOf(model))], { replaces: true });
    loaded = name;
    await keys.commit([origin]);
    keys.typed[origin] = '';
  }
</script>

<section class="card stack">
  <div class="stack tight">
    <h2>Connect a model</h2>
    <p class="small muted">Connect it once, and every form offers it in a list.</p>
  </div>
  <ModelSettings bind:model {keys} />
  {#if isListed && loaded !== name}
    <Notice>
      You have {name} already, and saving replaces its address, prices and settings. To keep those, press
      Edit beside it.
    </Notice>
  {/if}
  <Problem error={saving.error} />
  <div>
    <button
      class="primary"
      disabled={!model.id && !keys.typed[origin]}
      onclick={() => saving.run(save)}
    >
      {!model.id && keys.typed[origin]
        ? 'Hold this key'
        : isListed
          ? 'Save the changes'
          : 'Add to your models'}
    </button>
  </div>
  {#if connected.value?.length}
    <table aria-label="Your models">
      <tbody>
        {#each connected.value as one (nameOfConnection(one))}
          <tr>
            <th scope="row">{nameOfConnection(one)}</th>
            <td class="number">
              <button class="link" onclick={() => edit(one)}>Edit</button>&ensp;
              <button class="link" onclick={() => saving.run(() => lab.forgetModel(one))}>
                Remove
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</section>

<style>
  th {
    overflow-wrap: anywhere;
  }
</style>
