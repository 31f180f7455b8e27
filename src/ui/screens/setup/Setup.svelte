<!-- @component Works out which spec the address asks for. Opening one never starts it. -->
<script lang="ts">
  import type { Spec } from '../../../engine/schema/spec';
  import { MAX_SPEC_CHARACTERS, parseSpec } from '../../../engine/schema/spec';
  import { InputError, messageOf } from '../../../engine/schema/zod';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Notice from '../../parts/Notice.svelte';
  import { go, route, to } from '../../router.svelte';
  import SetupForm from '../../studies/collapse/setup/SetupForm.svelte';

  const presets = live(lab.presets);
  const savedSpecs = live(lab.savedSpecs);
  const [linked, saved] = $derived([route.text('spec'), route.text('saved')]);
  const isOutside = $derived(linked !== undefined || saved !== undefined);
  const preset = $derived(isOutside ? undefined : (route.text('preset') ?? 'collapse-demo'));

  function readLink(text: string): unknown {
    if (text.length > MAX_SPEC_CHARACTERS) {
      throw new InputError(
        `A spec may have at most ${MAX_SPEC_CHARACTERS.toLocaleString('en')} characters.`,
      );
    }
    try {
      return JSON.parse(text);
    } catch {
      throw new InputError('It is not valid JSON. The link may have been cut short.');
    }
  }

  async function load(link: string | undefined, id: string | undefined): Promise<Spec> {
    if (link !== undefined) return parseSpec(readLink(link));
    const found = [...(await lab.presets()), ...(await lab.savedSpecs())].find(
      (item) => item.id === id,
    );
    if (!found) throw new InputError(`There is no preset or saved spec "${id}".`);
    // A preset's title would mislead once the form is edited.
    return parseSpec(saved ? found.spec : { ...found.spec, title: undefined });
  }

  async function removeSaved(id: string): Promise<void> {
    await lab.remove(id);
    go(to.setup());
  }
</script>

<svelte:head><title>New run · Faultline</title></svelte:head>

<h1>New collapse run</h1>
<nav class="row" aria-label="Presets">
  {#each presets.value ?? [] as { id, title } (id)}
    <a class="button" href={to.setup({ preset: id })} aria-current={id === preset}>{title}</a>
  {/each}
  {#each savedSpecs.value ?? [] as { id, title } (id)}
    <a class="button" href={to.setup({ saved: id })} aria-current={id === saved}>Saved: {title}</a>
  {/each}
</nav>

{#await load(linked, saved ?? preset)}
  <p class="muted" role="status">Loading the form…</p>
{:then spec}
  {#if isOutside}
    <Notice>
      This spec came from a {saved ? 'file' : 'link'}. Nothing has started, and it gets no key
      unless you give it one.
      {#if saved}<button class="link" onclick={() => removeSaved(saved)}>
          Delete this saved spec
        </button>{/if}
    </Notice>
  {/if}
  {#key spec}<SetupForm initial={spec} isTrusted={!isOutside} />{/key}
{:catch error}
  <Notice fault>This spec cannot be opened. {messageOf(error)}</Notice>
{/await}
