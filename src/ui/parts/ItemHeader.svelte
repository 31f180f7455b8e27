<!-- @component The title of a run, a playbook, rules or a set of traces, and what can be done with it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { lab } from '../../workers/client';
  import { Attempt } from '../async.svelte';
  import { exportFile, type AnyFormat } from '../exports';
  import { download } from '../files.svelte';
  import Input from '../forms/Input.svelte';
  import { go, to } from '../router.svelte';
  import { packed } from '../screens/open/packed';
  import type { ExportChoice } from '../studies/study';
  import Menu from './Menu.svelte';
  import Problem from './Problem.svelte';

  interface Props {
    id: string;
    title: string;
    formats: Partial<Record<AnyFormat, { title: string; drops?: string }>>;
    choice?: ExportChoice;
    /** `warning` is put to the user first, and `leavesTo` is where they go once it is gone. */
    removal: { label: string; warning: string; leavesTo: string };
    /** The format in which it can travel in a link. */
    linkedAs?: AnyFormat;
    tags?: Snippet;
    /** Goes under the title. */
    children?: Snippet;
    /** Buttons before the menus. What they set off through the attempt fails in the same place. */
    actions?: Snippet<[Attempt]>;
    /** Further items of the Export menu. */
    exports?: Snippet;
    /** Items of the More menu. */
    more?: Snippet<[Attempt]>;
  }
  let {
    id,
    title,
    formats,
    choice,
    removal,
    linkedAs,
    tags,
    children,
    actions,
    exports,
    more,
  }: Props = $props();

  const menu = $props.id();
  const acting = new Attempt();

  const save = (format: AnyFormat): Promise<void> =>
    acting.run(async () => download(await exportFile(id, format, choice)));

  let link = $state<string>();

  async function copyLink(): Promise<void> {
    const data = await packed(await exportFile(id, linkedAs));
    link = new URL(to.open({ data }), location.href).href;
    // Where the clipboard is barred, the field below still has the link.
    await navigator.clipboard?.writeText(link).catch(() => undefined);
  }

  async function remove(): Promise<void> {
    if (!confirm(removal.warning)) return;
    await lab.remove(id);
    go(removal.leavesTo);
  }
</script>

<div class="row apart">
  <div class="stack tight titles">
    <div class="row">
      <h1>{title}</h1>
      {@render tags?.()}
    </div>
    {#if children}<p class="small muted">{@render children()}</p>{/if}
  </div>
  <div class="row actions">
    {@render actions?.(acting)}
    <Menu label="Export">
      {#each Object.keys(formats) as AnyFormat[] as format (format)}
        {const { title: name, drops } = $derived(formats[format] ?? { title: format })}
        <button
          aria-label={name}
          aria-describedby={drops && `${menu}-${format}`}
          disabled={acting.busy}
          onclick={() => save(format)}
        >
          {name}
          {#if drops}<span id="{menu}-{format}" class="drops small muted">
              Leaves out {drops}
            </span>{/if}
        </button>
      {/each}
      {@render exports?.()}
      {#if linkedAs}<button onclick={() => acting.run(copyLink)}>Copy as a link</button>{/if}
    </Menu>
    <Menu label="More">
      {@render more?.(acting)}
      <button onclick={() => acting.run(remove)}>{removal.label}</button>
    </Menu>
  </div>
</div>
<Problem error={acting.error} />
{#if link}<Input
    label="Link"
    hint="It holds a copy as of when you made it, which anyone with the link can read."
    readonly
    value={link}
  />{/if}

<style>
  .titles {
    overflow-wrap: anywhere;
  }

  button:has(.drops) {
    display: grid;
    justify-content: start;
    gap: 0;
    height: auto;
    padding-block: 0.375rem;
    text-align: left;
  }

  .drops {
    font-weight: 400;
    white-space: normal;
  }

  .actions {
    position: relative;
  }
</style>
