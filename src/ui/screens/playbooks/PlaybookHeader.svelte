<script lang="ts">
  import { isUnobserved, origin, ORIGINS } from '../../../engine/core/schema/entry';
  import { PLAYBOOK_FORMATS } from '../../../engine/playbook/schema/formats';
  import { countedEntries, type PlaybookOutline } from '../../../engine/playbook/schema/library';
  import { EXPORT_FORMATS } from '../../../engine/studies/schema/files';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import ItemHeader from '../../parts/ItemHeader.svelte';
  import Notice from '../../parts/Notice.svelte';
  import { to } from '../../router.svelte';
  import HeadingForm from './HeadingForm.svelte';
  import { worldTitle } from './labels';
  import MergeForm from './MergeForm.svelte';

  let { playbook }: { playbook: PlaybookOutline } = $props();
  const { id, title, world, entries, version, retired, origins, undoesTo, lastChange } =
    $derived(playbook);

  const all = live(lab.playbooks, () => playbook.id);
  const mergeable = $derived(
    (all.value ?? []).filter(
      (other) => other.id !== id && (!world || !other.world || other.world === world),
    ),
  );
  const marks = $derived(origin.options.filter((name) => isUnobserved(name) && origins[name]));
  let form = $state<'heading' | 'merge'>();
  const close = (): void => (form = undefined);
</script>

<ItemHeader
  {id}
  title={title || 'Untitled'}
  formats={{ ...PLAYBOOK_FORMATS, finetune: EXPORT_FORMATS.finetune }}
  linkedAs="playbook"
  removal={{
    label: 'Delete the playbook',
    warning: 'Delete this playbook and its history? Runs that started from it keep their own copy.',
    leavesTo: to.playbooks(),
  }}
>
  {countedEntries(entries)}{retired > 0 ? `, ${retired} retired` : ''} ·
  <span role="status">Version {version}: {lastChange}</span>
  {#snippet tags()}{#if world}<span class="tag">{worldTitle(world)}</span>{/if}{/snippet}
  {#snippet actions(acting)}
    <a class="button primary" href={to.setup({ playbook: id })}>Start a run from it</a>
    <button
      disabled={undoesTo === null || acting.busy}
      onclick={() => acting.run(() => lab.undoVersion(id, version))}
    >
      Undo
    </button>
  {/snippet}
  {#snippet more()}
    <button onclick={() => (form = 'heading')}>Change title or world</button>
    <button disabled={mergeable.length === 0} onclick={() => (form = 'merge')}>
      {mergeable.length > 0 ? 'Merge another playbook' : 'No other playbook to merge'}
    </button>
  {/snippet}
</ItemHeader>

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
