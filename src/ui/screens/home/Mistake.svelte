<!-- @component One short episode in which an agent loses track, with its belief beside the truth. -->
<script lang="ts">
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, to } from '../../router.svelte';
  import { MISTAKE_SPEC } from './mistake';
  import { cards, request, step } from './mistake.json';

  const [meant, used] = [cards.find(({ isMeant }) => isMeant), cards.find(({ isUsed }) => isUsed)];
  const replaying = new Attempt();

  async function replay(): Promise<void> {
    const id = await lab.start(MISTAKE_SPEC);
    await lab.wait(id);
    go(to.episode(id, 0, step));
  }
</script>

<section class="card stack" aria-labelledby="mistake-title">
  <div class="row apart">
    <h2 id="mistake-title">An agent loses track, and refunds the wrong card</h2>
    <span class="tag">one episode of a simulated agent</span>
  </div>
  <ol>
    <li class="stack tight">
      <h3>The customer asks</h3>
      <blockquote>{request}</blockquote>
    </li>
    <li class="stack tight">
      <h3>It reads both cards, then mixes them up</h3>
      <table aria-label="The number that each card ends in">
        <thead><tr><th>Card</th><th>Really ends</th><th>It now believes</th></tr></thead>
        <tbody>
          {#each cards as { id, ending, believed } (id)}
            <tr>
              <th scope="row"><code>{id}</code></th>
              <td>{ending}</td>
              <td>
                {#if believed === null}<span class="muted">forgotten</span>
                {:else if believed === ending}{believed}
                {:else}<strong class="fault">{believed} ✕</strong>{/if}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </li>
    <li class="stack tight">
      <h3>It acts on its belief</h3>
      <p class="act">
        <code>refund_items(payment_id: <strong class="fault">{used?.id}</strong>, …)</code>
      </p>
      <p class="small">
        The call is valid, so no error comes back. The money goes to the card ending {used?.ending},
        and not {meant?.ending}.
      </p>
    </li>
  </ol>
  <div>
    <button class="link small" disabled={replaying.busy} onclick={() => replaying.run(replay)}>
      Step through this episode
    </button>
  </div>
  <Problem error={replaying.error} />
</section>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 1rem 2rem;
    padding: 0;
    list-style: none;

    @media (width < 56rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }

  li {
    counter-increment: moment;
  }

  h3::before {
    content: counter(moment) '. ';
    color: var(--muted);
  }

  blockquote,
  .act {
    padding: 0.625rem 0.875rem;
    border-radius: var(--radius);
    background: var(--sunken);
  }

  .act {
    background: var(--fault-wash);
  }
</style>
