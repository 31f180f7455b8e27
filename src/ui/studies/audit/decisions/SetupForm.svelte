<script lang="ts">
  import { untrack } from 'svelte';
  import {
    defaultName,
    type DecisionsSpec,
  } from '../../../../engine/studies/audit/decisions/schema/spec';
  import { lab } from '../../../../workers/client';
  import { Attempt, live } from '../../../async.svelte';
  import { chooseFiles } from '../../../files.svelte';
  import KeptDraft from '../../../forms/KeptDraft.svelte';
  import NumberInput from '../../../forms/NumberInput.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { to } from '../../../router.svelte';
  import ArmList from '../../../screens/setup/ArmList.svelte';
  import SetupFrame from '../../../screens/setup/SetupFrame.svelte';
  import ArmFields from './ArmFields.svelte';
  import { draftOfSpec, specOfDraft, type ArmDraft, type SpecDraft } from './draft';

  let { initial, isTrusted }: { initial: DecisionsSpec; isTrusted: boolean } = $props();

  let draft: SpecDraft = $state(untrack(() => draftOfSpec(initial)));
  const sets = live(lab.traceSets);
  const title = $derived(
    sets.value?.find(({ id }) => id === draft.traces)?.title ?? 'these traces',
  );
  const reading = new Attempt();

  const lineOf = (arm: ArmDraft): { name: string; detail: string } => ({
    name: arm.name || defaultName(arm),
    detail: arm === draft.arms[0] ? 'the others are compared with this one' : '',
  });

  async function takeTools(file: File): Promise<void> {
    draft.tools = JSON.stringify(await lab.readTools(await file.text()));
  }
</script>

<KeptDraft bind:draft />
<SetupFrame
  specOf={() => specOfDraft(draft)}
  bind:caps={draft}
  {isTrusted}
  isPaid
  extremes="from one call for each case to two"
>
  {#snippet fields(keys)}
    <section class="card stack">
      <h2>A decision test on <a href={to.audit(draft.traces)}>{title}</a></h2>
      <p class="small muted">
        Each logged write is a case. A model gets the real conversation up to that point, and
        chooses. This tests single decisions, not whole conversations, and sends those conversations
        to the providers that you name.
      </p>
      <div class="fields">
        <NumberInput
          label="At most this many cases"
          placeholder="all"
          name="limit"
          bind:value={draft.limit}
        />
        <NumberInput
          label="Margin"
          hint="With 0.1, an arm has done as well if it is at most 10 points behind."
          name="margin"
          bind:value={draft.margin}
        />
      </div>
      <div class="row small">
        {#if draft.tools}
          Your tool schemas are used.
          <button class="link" onclick={() => (draft.tools = '')}>Remove them</button>
        {:else}
          <span class="muted">
            Tools that the log does not describe are inferred from its calls.
          </span>
          <button
            class="compact"
            onclick={() => chooseFiles(([file]) => file && void reading.run(() => takeTools(file)))}
          >
            Choose a file of tool schemas
          </button>
        {/if}
      </div>
      <Problem error={reading.error} />
    </section>
    <ArmList bind:arms={draft.arms} {lineOf} isPaid={() => true}>
      {#snippet armFields(arm, index)}
        <ArmFields bind:arm={() => arm, (edited) => (draft.arms[index] = edited)} {keys} />
      {/snippet}
    </ArmList>
  {/snippet}
</SetupFrame>
