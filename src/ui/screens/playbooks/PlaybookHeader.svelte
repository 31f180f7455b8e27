<script lang="ts">
  import { PLAYBOOK_FORMATS, type PlaybookFormat } from '../../../engine/schema/files';
  import { countedEntries, type PlaybookOutline } from '../../../engine/schema/library';
  import { isUnobserved, origin, ORIGINS } from '../../../engine/schema/playbook';
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import { download } from '../../files.svelte';
  import Menu from '../../parts/Menu.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, to } from '../../router.svelte';
  import HeadingForm from './HeadingForm.svelte';
  import { worldTitle } from './labels';
  import MergeForm from './MergeForm.svelte';

  let { playbook }: { playbook: PlaybookOutline } = $props();
  const { id, title, world, entries, version, retired, origins, undoesTo, lastChange } =
    $derived(playbook);

  const FORMATS = Object.keys(PLAYBOOK_FORMATS) as PlaybookFormat[];
  const acting = new Attempt();
  const all = live(lab.playbooks, () => playbook.id);
  const mergeable = $derived(
    (all.value ?? []).filter(
      (other) => other.id !== id && (!world || !other.world || other.world === world),
    ),
  );
  const marks = $derived(origin.options.filter((name) => isUnobserved(name) && origins[name]));
  let form = $state<'heading' | 'merge'>();
  const close = (): void => (form = undefined);

  async function remove(): Promise<void> {
    if (
      !confirm(
        'Delete this playbook and its history? Runs that started from it keep their own copy.',
      )
    )
      return;
    await lab.remove(id);
    go(to.playbooks());
  }
</script>

<div class="row apart">
  <div class="stack tight">
    <div class="row">
      <h1>{title || 'Untitled'}</h1>
      {#if world}<span class="tag">{worldTitle(world)}</span>{/if}
    </div>
    <p class="small muted">
      {countedEntries(entries)}{retired > 0 ? `, ${retired} retired` : ''} ·
      <span role="status">Version {version}: {lastChange}</span>
    </p>
  </div>
  <div class="row actions">
    <a class="button primary" href={to.setup({ playbook: id })}>Start a run from it</a>
    <button
      disabled={undoesTo === null || acting.busy}
      onclick={() => acting.run(() => lab.undoVersion(id, version))}
    >
      Undo
    </button>
    <Menu label="Export">
      {#each FORMATS as format (format)}
        <button onclick={() => acting.run(async () => download(await lab.exportFile(id, format)))}>
          {PLAYBOOK_FORMATS[format].title}
        </button>
      {/each}
    </Menu>
    <Menu label="More">
      <button onclick={() => (form = 'heading')}>Change title or world</button>
      <button disabled={mergeable.length === 0} onclick={() => (form = 'merge')}>
        {mergeable.length > 0 ? 'Merge another playbook' : 'No other playbook to merge'}
      </button>
      <button onclick={() => acting.run(remove)}>Delete the playbook</button>
    </Menu>
  </div>
</div>
<Problem error={acting.error} />

{#if form === 'heading'}
  <HeadingForm
    verb="Save"
    initial={playbook}
    save={(heading) => lab.editPlaybook(id, { op: 'describe', ...heading })}
    {close}
  />
{:else if form === 'merge'}
  <MergeForm others={mergeable} merge={(other) => lab.mergePlaybook(id, other)} {close} />
{/if}

{#if marks.length > 0}
  <Notice>
    {#each marks as name (name)}
      <p>
        <strong class="fault">{countedEntries(origins[name] ?? 0)} marked {name}.</strong>
        {ORIGINS[name]}.
      </p>
    {/each}
  </Notice>
{/if}

<style>
  h1,
  p {
    overflow-wrap: anywhere;
  }

  .actions {
    position: relative;
  }
</style>
