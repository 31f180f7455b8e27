<script lang="ts">
  import { untrack } from 'svelte';
  import { originsOf } from '../../../../engine/models/schema/endpoints';
  import type { Caps } from '../../../../engine/models/schema/ledger';
  import { sizeText } from '../../../../engine/studies/collapse/schema/loads';
  import type { ArmReport } from '../../../../engine/studies/collapse/schema/report';
  import type { CollapseSpec } from '../../../../engine/studies/collapse/schema/spec';
  import { hasBindings } from '../../../../engine/studies/collapse/schema/task';
  import type { RunOverview } from '../../../../engine/studies/schema/run';
  import { lab } from '../../../../workers/client';
  import { Attempt } from '../../../async.svelte';
  import CapFields from '../../../forms/CapFields.svelte';
  import { DEFAULT_CAP_USD, exactCaps, requireCap } from '../../../forms/drafts';
  import KeyField from '../../../forms/KeyField.svelte';
  import { KeyDrafts } from '../../../forms/keys.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Choices from '../../../parts/Choices.svelte';
  import Explained from '../../../parts/Explained.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { go, route, to } from '../../../router.svelte';
  import ChildCost from '../../../screens/run/ChildCost.svelte';
  import { percent } from '../../../wording';
  import Confirmations from './Confirmations.svelte';

  let { run, arm, index }: { run: RunOverview<CollapseSpec>; arm: ArmReport; index: number } =
    $props();

  const TARGETS = [0.8, 0.9, 0.95];
  const id = $derived(run.id);
  const point = $derived(arm.operatingPoint);

  let open = $state(false);
  let episodes = $state<number>();
  const load = $state<{ sc?: number; dd?: number }>({});
  let caps = $state<Caps>(
    untrack(() => ({ budgetUsd: DEFAULT_CAP_USD, budgetTokens: run.spec?.budgetTokens })),
  );
  const keys = new KeyDrafts(untrack(() => !run.imported));
  const origins = $derived(originsOf({ arms: run.spec?.arms.slice(index, index + 1) ?? [] }));
  const starting = new Attempt();

  const played = $derived(run.spec?.arms[index]);
  const { target } = $derived(point);
  const options = $derived({ arm: index, target, episodes, ...load, ...exactCaps(caps) });

  async function confirm(): Promise<void> {
    if (origins.length > 0) requireCap(caps);
    go(to.run(await lab.confirm(id, { ...options, ...(await keys.commit(origins)) })));
  }
</script>

<section class="card stack tight">
  <h2><Explained text="Operating point" /></h2>
  <Choices
    label="Success target"
    lead="Target"
    options={new Set([...TARGETS, point.target].sort())}
    current={point.target}
    hrefOf={(target) => route.with({ target })}
    textOf={percent}
  />
  <p><Explained text={point.finding} /></p>
  {#if point.load && point.withdrawn.length === 0}
    <p class="small muted">
      A small run understates this, because a load is advised only after ten wins at that size or
      above (three, for a guess). If you expect a larger one to be safe, confirm that one below.
    </p>
  {/if}
  {#if point.fittedLoad?.exponent}
    <p class="small muted">
      <Explained
        text="As one rule for any DD from {point.safeSizes[0]?.dd} to {point.safeSizes.at(-1)
          ?.dd}, keep SC × DD^{point.fittedLoad.exponent} at or under {sizeText(
          point.fittedLoad.budget,
        )}."
      />
    </p>
  {/if}
  {#if arm.confirmations.length > 0}<Confirmations confirmations={arm.confirmations} />{/if}
  {#if run.spec && point.load}
    <details bind:open>
      <summary>Confirm it on fresh seeds</summary>
      {#if open}
        <div class="stack">
          <div class="fields">
            <NumberInput
              label="Things to track (SC)"
              placeholder={String(point.load.sc)}
              bind:value={load.sc}
            />
            <NumberInput
              label="Conditions at once (DD)"
              placeholder={String(point.load.dd)}
              bind:value={load.dd}
            />
          </div>
          <NumberInput
            label="Fresh episodes, fixed beforehand"
            placeholder={String(point.confirmWith)}
            hint="With {point.confirmWith}, every one must succeed. With {point
              .confirmWithFailures[0]}, one may fail, and with {point.confirmWithFailures[1]}, two."
            bind:value={episodes}
          />
          {#if origins.length > 0}
            <ChildCost parent={id} draft={() => lab.draftConfirmation(id, options)} />
            {#each origins as origin (origin)}<KeyField {origin} {keys} />{/each}
            <CapFields bind:caps />
          {/if}
          <Problem error={starting.error} />
          <button class="primary" disabled={starting.busy} onclick={() => starting.run(confirm)}>
            Run the confirmation
          </button>
        </div>
      {/if}
    </details>
  {/if}
  {#if run.spec && hasBindings(run.spec.world) && !played?.remedy && ['llm', 'bounded'].includes(played?.agent.kind ?? '')}
    <a href={to.setup({ remedies: `${id}/${index}/${point.target}` })}>
      Test remedies that may {point.load ? 'allow larger tasks' : 'make some load safe'}
    </a>
  {/if}
</section>
