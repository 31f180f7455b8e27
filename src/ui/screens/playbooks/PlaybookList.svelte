<script lang="ts">
  import { countedEntries } from '../../../engine/playbook/schema/library';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import { importer } from '../../files.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, to } from '../../router.svelte';
  import { when } from '../../wording';
  import HeadingForm from './HeadingForm.svelte';
  import { worldTitle } from './labels';

  const playbooks = live(lab.playbooks);
  let isCreating = $state(false);
</script>

<div class="row apart">
  <div class="stack tight">
    <h1>Playbooks</h1>
    <p class="muted">An agent's memory, in a form that you can read, edit and pass on.</p>
  </div>
  <button class="primary" onclick={() => (isCreating = true)}>New playbook</button>
</div>

{#if isCreating}
  <HeadingForm
    verb="Create"
    initial={{ title: '', world: null }}
    save={async (heading) => go(to.playbook(await lab.newPlaybook(heading)))}
    close={() => (isCreating = false)}
  />
{/if}
<Problem error={playbooks.error} />

{#if playbooks.value?.length}
  <ul class="card">
    {#each playbooks.value as { id, title, world, entries, version, changedAt } (id)}
      <li class="row apart">
        <div class="row">
          <a href={to.playbook(id)}>{title || 'Untitled'}</a>
          {#if world}<span class="tag">{worldTitle(world)}</span>{/if}
        </div>
        <span class="small muted">
          {countedEntries(entries)} · version {version} · {when.format(changedAt)}
        </span>
      </li>
    {/each}
  </ul>
{:else if playbooks.value}
  <section class="card stack">
    <h2>No playbooks yet</h2>
    <div class="fields">
      <div class="stack tight">
        <h3>Let an agent learn one</h3>
        <p class="muted">
          Play a memory study, then save what the agent remembered. The belief trap needs no key.
        </p>
        <a href={to.setup({ preset: 'belief-trap' })}>Set up a memory run</a>
      </div>
      <div class="stack tight">
        <h3>Bring your own</h3>
        <p class="muted">
          Drop ACE text, a Kayba skillbook, a world-model playbook.json or a Faultline playbook on
          this page.
        </p>
        <div><button class="link" onclick={() => importer.choose()}>Choose files</button></div>
      </div>
      <div class="stack tight">
        <h3>Write one</h3>
        <p class="muted">
          Put down what you think an agent should know, and start a run from it to see if it helps.
        </p>
        <div>
          <button class="link" onclick={() => (isCreating = true)}>Begin with a blank one</button>
        </div>
      </div>
    </div>
  </section>
{:else if !playbooks.error}
  <p class="muted" role="status">Loading the playbooks…</p>
{/if}

<style>
  ul {
    padding-block: 0.5rem;
    list-style: none;
  }

  li.row {
    row-gap: 0.125rem;
    padding-block: 0.75rem;
  }

  li + li {
    border-top: 1px solid var(--line);
  }

  li a {
    font-weight: 500;
    overflow-wrap: anywhere;
  }

  .fields {
    gap: 1.5rem 2.5rem;
  }
</style>
