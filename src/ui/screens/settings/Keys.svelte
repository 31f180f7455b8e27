<script lang="ts">
  import type { ConnectionTest } from '../../../engine/models/schema/model';
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import { blankModel, originOfUrl } from '../../forms/drafts';
  import EndpointFields from '../../forms/EndpointFields.svelte';
  import { KeyDrafts } from '../../forms/keys.svelte';
  import Problem from '../../parts/Problem.svelte';

  let model = $state(blankModel('openai'));
  let tested = $state.raw<ConnectionTest>();
  const keys = new KeyDrafts(true);
  const held = live(lab.heldKeys);
  const saving = new Attempt();
  const origin = $derived(originOfUrl(model.baseUrl) ?? '');

  async function save(): Promise<void> {
    await keys.commit([origin]);
    keys.typed[origin] = '';
  }
</script>

<div class="stack">
  <section class="card stack">
    <h2>Connect a provider</h2>
    <EndpointFields bind:model bind:result={tested} {keys} />
    {#if tested?.models.length}
      <details>
        <summary>Listed models</summary>
        <p class="small muted">{tested.models.map(({ id }) => id).join(', ')}</p>
      </details>
    {/if}
    <Problem error={saving.error} />
    <div>
      <button class="primary" disabled={!keys.typed[origin]} onclick={() => saving.run(save)}>
        Hold this key
      </button>
    </div>
  </section>

  <section class="card stack tight">
    <h2>Keys held</h2>
    <p class="small muted">
      A key goes only to its own address, and never into a log, an export or a link.
    </p>
    {#if held.value?.length}
      <table>
        <tbody>
          {#each held.value as key (key.origin)}
            <tr>
              <th scope="row">{key.origin}</th>
              <td class="muted">
                {key.remembered ? 'Remembered in this browser' : 'Until this tab closes or reloads'}
              </td>
              <td class="number">
                <button class="link" onclick={() => saving.run(() => lab.forgetKey(key.origin))}>
                  Forget
                </button>
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    {:else}
      <p class="small">None.</p>
    {/if}
  </section>
</div>

<style>
  th {
    overflow-wrap: anywhere;
  }
</style>
