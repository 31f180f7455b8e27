<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Ask, PersonsAnswer } from '../../../../engine/core/schema/asks';
  import type { JsonObject } from '../../../../engine/core/schema/json';
  import { Attempt } from '../../../async.svelte';
  import Input from '../../../forms/Input.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import Fields from '../episode/Fields.svelte';
  import ArgumentFields from './ArgumentFields.svelte';
  import { isOpenQuestion, wordsFor } from './wording';

  interface Props {
    ask: Ask;
    answer(given: PersonsAnswer): Promise<void>;
    /** Goes above the buttons. */
    children: Snippet;
  }
  let { ask, answer, children }: Props = $props();

  const { kind, text, call, evidence } = $derived(ask);
  const words = $derived(wordsFor(ask));
  const answering = new Attempt();
  let reply = $state('');
  let edited = $state<Record<string, string | number | undefined>>();

  function toggleEdit(): void {
    edited = edited ? undefined : ({ ...call?.args } as Record<string, string | number>);
  }

  function send(decision: PersonsAnswer['decision']): Promise<void> {
    const given = Object.entries(edited ?? {}).filter(([, value]) => value !== undefined);
    return answering.run(() =>
      answer({
        decision,
        ...(decision === 'edit' && { args: Object.fromEntries(given) as JsonObject }),
        ...(reply.trim() && { reply }),
      }),
    );
  }
</script>

<section class="card stack" aria-label={words.title}>
  <div class="stack tight" role="status">
    <h2>{words.title}</h2>
    <p>{text}</p>
  </div>
  {#if call && edited}
    <ArgumentFields tool={call.tool} bind:args={edited} />
  {:else if call}
    <Fields fields={call.args} />
  {/if}
  <ul class="small">
    {#each evidence as reason, index (index)}<li>{reason}</li>{/each}
  </ul>
  <Input
    label="Reply to the agent"
    placeholder={isOpenQuestion(ask) ? '' : 'optional'}
    hint={words.hint}
    bind:value={reply}
  />
  {@render children()}
  <Problem error={answering.error} />
  <div class="row">
    <button
      class="primary"
      disabled={answering.busy || (isOpenQuestion(ask) && !reply.trim())}
      onclick={() => send(edited ? 'edit' : 'allow')}
    >
      {edited ? 'Send the edit through the gate' : words.allow}
    </button>
    {#if kind === 'approval'}
      <button disabled={answering.busy} onclick={toggleEdit}>
        {edited ? 'Discard the edit' : 'Edit the arguments'}
      </button>
    {/if}
    <button disabled={answering.busy} onclick={() => send('deny')}>{words.deny}</button>
  </div>
</section>

<style>
  section {
    border-color: var(--accent);
    box-shadow: 0 0 0 3px var(--accent-wash);
  }

  ul {
    padding-left: 1.125rem;
  }
</style>
