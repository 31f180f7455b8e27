<!-- @component Works out which spec the address asks for. Opening one never starts it. -->
<script lang="ts">
  import { InputError, messageOf } from '../../../engine/core/schema/errors';
  import { MAX_SPEC_CHARACTERS, parseSpec, type Spec } from '../../../engine/studies/schema/spec';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import Notice from '../../parts/Notice.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, route, to } from '../../router.svelte';
  import { STUDIES } from '../../studies';
  import type { StudyScreens } from '../../studies/study';
  import PresetList from './PresetList.svelte';

  async function specOfOwnRun(id: string): Promise<Spec> {
    const { spec, imported } = await lab.run(id);
    if (!spec || imported) throw new InputError('That run was not started in this browser.');
    return spec;
  }

  const LINKS = [
    { like: specOfOwnRun },
    ...Object.values(STUDIES).map((one) => one.setupLinks ?? {}),
  ].flatMap((links) => Object.entries(links));

  const [linked, saved] = $derived([route.text('spec'), route.text('saved')]);
  const isOutside = $derived(linked !== undefined || saved !== undefined);
  const studyLink = $derived(LINKS.find(([query]) => route.text(query) !== undefined));
  const preset = $derived(
    isOutside || studyLink ? undefined : (route.text('preset') ?? 'collapse-demo'),
  );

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

  async function readSpec(): Promise<Spec> {
    if (linked !== undefined) return parseSpec(readLink(linked));
    const id = saved ?? preset;
    if (studyLink && id === undefined) {
      const [query, specFor] = studyLink;
      return parseSpec(await specFor(route.text(query) ?? ''));
    }
    const found = [...(await lab.presets()), ...(await lab.savedSpecs())].find(
      (item) => item.id === id,
    );
    if (!found) throw new InputError(`There is no preset or saved spec "${id}".`);
    // A preset's title would mislead once the form is edited.
    return parseSpec(saved ? found.spec : { ...found.spec, title: undefined });
  }

  async function load(): Promise<{ spec: Spec; screens: StudyScreens }> {
    const spec = await readSpec();
    return { spec, screens: await STUDIES[spec.study].screens() };
  }

  const removing = new Attempt();

  async function removeSaved(id: string): Promise<void> {
    await lab.remove(id);
    go(to.setup());
  }
</script>

<svelte:head><title>New run · Faultline</title></svelte:head>

<h1>New run</h1>
<PresetList current={saved ?? preset} />

{#await load()}
  <p class="muted" role="status">Loading the form…</p>
{:then { spec, screens }}
  {#if isOutside}
    <Notice>
      This spec came from a {saved ? 'file' : 'link'}. Nothing has started, and it gets no key
      unless you give it one.
      {#if saved}<button class="link" onclick={() => removing.run(() => removeSaved(saved))}>
          Delete this saved spec
        </button>{/if}
    </Notice>
    <Problem error={removing.error} />
  {/if}
  {#key spec}<screens.SetupForm initial={spec} isTrusted={!isOutside} />{/key}
{:catch error}
  <Notice fault>This spec cannot be opened. {messageOf(error)}</Notice>
{/await}
