<!-- @component Works out which spec the address asks for. Opening one never starts it. -->
<script lang="ts">
  import { InputError, messageOf } from '../../../engine/core/schema/errors';
  import { MAX_SPEC_CHARACTERS, parseSpec, type Spec } from '../../../engine/studies/schema/spec';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import { carryBetweenPresets } from '../../forms/carried';
  import Notice from '../../parts/Notice.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { go, route, to } from '../../router.svelte';
  import { STUDIES } from '../../studies';
  import type { StudyScreens } from '../../studies/study';
  import PresetList from './PresetList.svelte';

  async function specOfRun(id: string): Promise<Spec> {
    const { spec } = await lab.run(id);
    if (!spec) throw new InputError('That run was imported without its spec.');
    return spec;
  }

  const LINKS = [
    { like: specOfRun },
    ...Object.values(STUDIES).map((one) => one.setupLinks ?? {}),
  ].flatMap((links) => Object.entries(links));

  const [linked, saved] = $derived([route.text('spec'), route.text('saved')]);
  const isOutside = $derived(linked !== undefined || saved !== undefined);
  const studyLink = $derived(LINKS.find(([query]) => route.text(query) !== undefined));
  const preset = $derived(
    isOutside || studyLink ? undefined : (route.text('preset') ?? 'collapse-demo'),
  );

  carryBetweenPresets(() => preset !== undefined);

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
    // A preset is trusted with keys, so no saved spec may pass for one.
    const known = await (saved === undefined ? lab.presets() : lab.savedSpecs());
    const found = known.find((item) => item.id === id);
    if (!found) throw new InputError(`There is no preset or saved spec "${id}".`);
    // A preset's title would mislead once the form is edited.
    return parseSpec(saved ? found.spec : { ...found.spec, title: undefined });
  }

  /** A spec that is made from an imported run names someone else's endpoints, as that run does. */
  async function outsideSource(): Promise<'file' | 'link' | undefined> {
    if (isOutside) return saved ? 'file' : 'link';
    if (!studyLink) return undefined;
    const [id] = route.text(studyLink[0])?.split('/') ?? [];
    return (await lab.runs()).some((run) => run.id === id && run.imported) ? 'file' : undefined;
  }

  async function load(): Promise<{ spec: Spec; source?: string; screens: StudyScreens }> {
    const [spec, source] = await Promise.all([readSpec(), outsideSource()]);
    return { spec, source, screens: await STUDIES[spec.study].screens() };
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
{:then { spec, source, screens }}
  {#if source}
    <Notice>
      This spec came from a {source}. Nothing has started, and it gets no key unless you give it
      one.
      {#if saved}<button class="link" onclick={() => removing.run(() => removeSaved(saved))}>
          Delete this saved spec
        </button>{/if}
    </Notice>
    <Problem error={removing.error} />
  {/if}
  {#key spec}<screens.SetupForm initial={spec} isTrusted={!source} />{/key}
{:catch error}
  <Notice fault>This spec cannot be opened. {messageOf(error)}</Notice>
{/await}
