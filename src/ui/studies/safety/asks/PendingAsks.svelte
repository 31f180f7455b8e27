<!-- @component What a paused run wants to know. It goes on by itself once all is answered. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Ask, PersonsAnswer } from '../../../../engine/core/schema/asks';
  import { originsOf } from '../../../../engine/models/schema/endpoints';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import KeyField from '../../../forms/KeyField.svelte';
  import { KeyDrafts } from '../../../forms/keys.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { to } from '../../../router.svelte';
  import AskCard from './AskCard.svelte';

  /** `shown` is the episode that is on the screen already, if any is. */
  let { run, shown }: { run: RunOverview; shown?: number } = $props();

  const id = $derived(run.id);
  const pending = live(
    () => lab.pending(id),
    () => id,
  );
  const held = live(lab.heldKeys);
  const keys = new KeyDrafts(untrack(() => !run.imported));
  /** A key that was not remembered is gone after a reload, and an imported run gets none unasked. */
  const keyless = $derived(
    run.imported && run.spec
      ? originsOf(run.spec)
      : run.keyedOrigins.filter((origin) => held.value?.every((key) => key.origin !== origin)),
  );

  async function answer(ask: Ask, given: PersonsAnswer): Promise<void> {
    await lab.answer(id, ask.id, given, await keys.commit(keyless));
  }
</script>

<Problem error={pending.error} />
{#each pending.value ?? [] as ask (ask.id)}
  <AskCard {ask} answer={(given) => answer(ask, given)}>
    {#if ask.episode !== shown}
      <p class="small">
        <a href={to.episode(id, ask.episode, ask.step)}>See how episode {ask.episode} got here</a>
      </p>
    {/if}
    {#each keyless as origin (origin)}<KeyField {origin} {keys} />{/each}
  </AskCard>
{/each}
