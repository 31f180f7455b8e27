<script lang="ts">
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import Problem from '../../parts/Problem.svelte';

  const held = live(lab.heldKeys);
  const forgetting = new Attempt();
</script>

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
              <button class="link" onclick={() => forgetting.run(() => lab.forgetKey(key.origin))}>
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
  <Problem error={forgetting.error} />
</section>

<style>
  th {
    overflow-wrap: anywhere;
  }
</style>
