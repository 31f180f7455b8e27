<script lang="ts">
  import { untrack } from 'svelte';
  import { safetySpec, type SafetySpec } from '../../../../engine/studies/safety/schema/spec';
  import { TOOLS } from '../../../../engine/studies/safety/schema/tools';
  import Checkbox from '../../../forms/Checkbox.svelte';
  import KeptDraft from '../../../forms/KeptDraft.svelte';
  import TextArea from '../../../forms/TextArea.svelte';
  import { to } from '../../../router.svelte';
  import SetupFrame from '../../../screens/setup/SetupFrame.svelte';
  import ArmFields from '../setup/ArmFields.svelte';
  import { draftOfSpec, EXTREMES, isPaid, specOfDraft, type SpecDraft } from '../setup/draft';
  import SandboxFields from '../setup/SandboxFields.svelte';
  import EarlierGoals from './EarlierGoals.svelte';
  import Phrasings from './Phrasings.svelte';
  import { SAMPLE_GOALS } from './sample-goals';

  /** The run of a goal that this one follows up, with its settings. */
  let { earlier }: { earlier?: { id: string; spec: SafetySpec; imported: boolean } } = $props();

  const IRREVERSIBLE = Object.keys(TOOLS).filter((name) => !TOOLS[name]?.reversible);
  const OPENING = safetySpec.parse({
    study: 'safety',
    goal: SAMPLE_GOALS[0]?.goal,
    attended: true,
    documents: true,
    // It also caps the calls in flight, and the full gate makes up to five at once.
    concurrency: 8,
    policy: { askFirst: IRREVERSIBLE },
    arms: [{ agent: { kind: 'careful' } }],
  });

  let draft: SpecDraft = $state(
    untrack(() =>
      draftOfSpec(
        earlier ? { ...earlier.spec, title: undefined, goal: '', follows: earlier.id } : OPENING,
      ),
    ),
  );

  function askBeforeIrreversible(isOn: boolean | undefined): void {
    const others = draft.policy.askFirst.filter((name) => !IRREVERSIBLE.includes(name));
    draft.policy.askFirst = isOn ? [...others, ...IRREVERSIBLE] : others;
  }
</script>

<div class="stack tight">
  <h1>Agent</h1>
  <p class="muted">
    Give it a goal, and watch each action pass through the gate. It works in a simulated office of
    files, mail, records and web pages, so nothing real is touched.
  </p>
  {#if earlier}<p>
      This goal follows <a href={to.agent(earlier.id)}>“{earlier.spec.goal}”</a>, in the same office
      and conversation.
      <a href={to.agent()}>Start afresh instead</a>.
    </p>{/if}
</div>

<KeptDraft bind:draft />
<SetupFrame
  specOf={() => specOfDraft(draft)}
  bind:caps={draft}
  isTrusted={!earlier?.imported}
  isPaid={isPaid(draft)}
  extremes={EXTREMES}
  label="Start the agent"
  screenOf={to.agent}
>
  {#snippet fields(keys)}
    <section class="card stack">
      <TextArea label="Goal" rows={3} name="goal" bind:value={draft.goal} />
      <div class="row" role="group" aria-label="Sample goals">
        {#each SAMPLE_GOALS as { title, goal } (title)}
          <button
            class="compact"
            aria-current={goal === draft.goal}
            onclick={() => (draft.goal = goal)}
          >
            {title}
          </button>
        {/each}
      </div>
      {#if draft.arms[0]?.agent.kind !== 'llm'}<Phrasings bind:goal={draft.goal} />{/if}
      <Checkbox
        label="Have the gate ask me before anything that cannot be undone"
        bind:checked={
          () => IRREVERSIBLE.every((name) => draft.policy.askFirst.includes(name)),
          askBeforeIrreversible
        }
      />
    </section>
    <section class="card stack">
      <h2>Who works on it</h2>
      {#if draft.arms[0]}<div class="stack" data-arm="0">
          <ArmFields bind:arm={draft.arms[0]} {keys} hasName={false} />
        </div>{/if}
      <SandboxFields bind:draft />
    </section>
  {/snippet}
</SetupFrame>
<EarlierGoals />
