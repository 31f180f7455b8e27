<!-- @component What a form's spec will cost, its caps, the start button and the link to share. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { messageOf } from '../../../engine/core/schema/errors';
  import { sameJson } from '../../../engine/core/schema/json';
  import { modelsOf, originsOf } from '../../../engine/models/schema/endpoints';
  import type { Caps } from '../../../engine/models/schema/ledger';
  import type { Spec } from '../../../engine/studies/schema/spec';
  import { lab } from '../../../workers/client';
  import { Attempt } from '../../async.svelte';
  import CapFields from '../../forms/CapFields.svelte';
  import { requireCap } from '../../forms/drafts';
  import FormProblem from '../../forms/FormProblem.svelte';
  import type { KeyDrafts } from '../../forms/keys.svelte';
  import Notice from '../../parts/Notice.svelte';
  import { go, route, to } from '../../router.svelte';
  import { dollars } from '../../wording';
  import ArmDifferences from './ArmDifferences.svelte';
  import CostPreview from './CostPreview.svelte';
  import ShareSpec from './ShareSpec.svelte';

  interface Props {
    /** It throws an InputError that names the field. */
    specOf(): Spec;
    caps: Caps;
    keys: KeyDrafts;
    /** Holds the fields that an error may name. */
    form: HTMLElement | undefined;
    isPaid: boolean;
    /** What the two ends of the estimate stand for. */
    extremes: string;
    label?: string;
    /** The address at which the run is watched. */
    screenOf?(id: string): string;
    /** What the study has to say of the spec before it starts. */
    cautions?: Snippet<[Spec]>;
  }
  let {
    specOf,
    caps = $bindable(),
    keys,
    form,
    isPaid,
    extremes,
    label = 'Start the run',
    screenOf = to.run,
    cautions,
  }: Props = $props();

  const starting = new Attempt();
  const { spec, error } = $derived.by((): { spec?: Spec; error?: string } => {
    try {
      return { spec: specOf() };
    } catch (thrown) {
      return { error: messageOf(thrown) };
    }
  });

  let checked = $state.raw<{ spec: Spec; warnings: string[] }>();
  /** They are shown once, and a second click starts the run all the same. */
  const warnings = $derived(checked && checked.spec === spec ? checked.warnings : []);
  const problem = $derived(error ?? starting.error);

  const opened = untrack(() => spec);

  /** A preset lends the run its title, unless the form was edited, when that could mislead. */
  async function titled(asked: Spec): Promise<Spec> {
    if (!sameJson(asked, opened)) return asked;
    const preset = (await lab.presets()).find(({ id }) => id === route.text('preset'));
    return preset ? { ...asked, title: preset.title } : asked;
  }

  async function start(): Promise<void> {
    if (!spec) return;
    if (isPaid) requireCap(spec);
    const [asked, given] = [spec, await keys.commit(originsOf(spec))];
    if (warnings.length === 0)
      checked = { spec: asked, warnings: await lab.checkWindows(asked, given) };
    else checked = undefined;
    if (checked?.warnings.length) return;
    const id = await lab.start(await titled(asked), given);
    await lab.connectModels(modelsOf(asked));
    go(screenOf(id));
  }
</script>

<section class="card stack">
  <h2>What it will take</h2>
  {#if spec}<CostPreview {spec} {extremes} />{/if}
  {#if isPaid}
    <CapFields bind:caps />
    <p class="small muted">
      The run pauses before any call that could pass {spec?.budgetUsd === undefined
        ? 'the cap'
        : dollars(spec.budgetUsd)}.
    </p>
  {/if}
  {#if spec && spec.arms.length > 1}<ArmDifferences {spec} />{/if}
  {#if spec}{@render cautions?.(spec)}{/if}
  {#if problem}<FormProblem error={problem} {form} />{/if}
  {#each warnings as warning (warning)}<Notice fault>{warning}</Notice>{/each}
  <button class="primary" disabled={!spec || starting.busy} onclick={() => starting.run(start)}>
    {warnings.length > 0 ? 'Start anyway' : label}
  </button>
  {#if spec}<ShareSpec {spec} />{/if}
</section>

<style>
  section {
    position: sticky;
    top: 1rem;

    /* A long list of differences must not push the start button out of reach. */
    @media (width >= 60rem) {
      max-height: calc(100vh - 2rem);
      overflow-y: auto;
    }
  }
</style>
