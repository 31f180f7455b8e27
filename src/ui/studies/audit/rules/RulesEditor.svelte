<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { counted } from '../../../../engine/core/schema/words';
  import type { Rule } from '../../../../engine/gate/schema/rules';
  import type { RulesInUse, ToolFields } from '../../../../engine/studies/audit/schema/rules';
  import { unusedId } from '../../../../engine/studies/audit/schema/starters';
  import { lab } from '../../../../workers/client';
  import { Attempt } from '../../../async.svelte';
  import Input from '../../../forms/Input.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { route } from '../../../router.svelte';
  import Drafting from '../drafting/Drafting.svelte';
  import { liveBacktest } from './backtest.svelte';
  import { draftOfRule, fileOf } from './draft';
  import { Editing } from './editing.svelte';
  import RuleForm from './RuleForm.svelte';
  import RuleRow from './RuleRow.svelte';
  import RulesChoice from './RulesChoice.svelte';
  import Starters from './Starters.svelte';
  import Stops from './Stops.svelte';
  import { stoppedTraces } from './wording';

  interface Props {
    id: string;
    title: string;
    inUse: RulesInUse;
    tools: ToolFields[];
  }
  let { id, title, inUse, tools }: Props = $props();

  const editing = new Editing(
    untrack(() => id),
    () => inUse.stored,
  );
  const { draft, isEdited } = $derived(editing);
  const backtest = liveBacktest(
    () => id,
    'editor',
    () => draft,
  );
  const saving = new Attempt();
  let list = $state<HTMLElement>();

  const usesTime = $derived(
    draft.rules.some(({ when, require }) => /\bnow\b/.test(`${when} ${require}`)),
  );
  const opened = $derived(route.number('rule'));
  const open = (rule?: number): void => route.replace(route.with({ rule }));

  function append(rule: Rule): void {
    const taken = draft.rules.map((one) => one.id);
    if (draft.base === null) draft.title ||= `Rules for ${title}`.slice(0, 200);
    draft.rules.push(draftOfRule({ ...rule, id: unusedId(rule.id, taken) }));
  }

  async function begin(rule: Rule): Promise<void> {
    append(rule);
    open(draft.rules.length - 1);
    await tick();
    list?.querySelector<HTMLElement>('textarea.require')?.focus();
  }

  function remove(place: number): void {
    draft.rules.splice(place, 1);
    open();
    list?.focus();
  }

  async function save(): Promise<void> {
    const file = fileOf(draft);
    const faulty = (await lab.ruleFaults(file.rules)).findIndex((one) => Object.keys(one).length);
    if (faulty >= 0) {
      open(faulty);
      throw new Error(`Finish or remove the rule "${file.rules[faulty]?.id}" first.`);
    }
    editing.settle(await lab.saveEditedRules(id, file, draft.base), file);
  }
</script>

<section class="card stack" aria-label="Rules">
  <RulesChoice {id} {inUse} {isEdited} />
  {#if draft.rules.length === 0}
    <p class="muted">
      A rule says what must be true before a tool is called, such as that the order is still
      pending. As you write one, it is tried on every trace.
    </p>
  {:else}
    <h2 aria-live="polite">
      {#if backtest.together}
        {counted(draft.rules.length, 'rule')} would have stopped a write in
        {stoppedTraces(backtest.together)}.
      {:else if !backtest.error}Trying {counted(draft.rules.length, 'rule')} on the traces…
      {:else}{counted(draft.rules.length, 'rule')}{/if}
    </h2>
    <Problem error={backtest.error} />
    {#if usesTime}
      <Input
        label="When these traces took place"
        placeholder="Today"
        hint="A rule depends on the time. For older traces, give the time that their agent was told, such as 2024-05-15T15:00:00Z. A live gate goes by the clock."
        bind:value={draft.now}
      />
    {/if}
  {/if}
  <div class="list" tabindex="-1" bind:this={list}>
    {#each draft.rules as rule, place (rule.key)}
      {const tried = $derived(backtest.of(rule))}
      <RuleRow
        {rule}
        {tried}
        isOpen={place === opened}
        toggle={() => open(place === opened ? undefined : place)}
      >
        <RuleForm
          bind:rule={() => rule, (edited) => (draft.rules[place] = edited)}
          faults={tried.faults}
          {tools}
          remove={() => remove(place)}
        />
        <Stops {id} {rule} {backtest} />
      </RuleRow>
    {/each}
  </div>
  <Starters {tools} add={begin} />
  {#if draft.rules.length > 0}
    <div class="fields"><Input label="Title of these rules" bind:value={draft.title} /></div>
  {/if}
</section>

<Drafting
  {id}
  {draft}
  accept={(rule, now) => {
    draft.now ||= now;
    append(rule);
  }}
/>

{#if isEdited}
  <section class="card stack tight unsaved" aria-label="Unsaved edits">
    <div class="row apart">
      <p class="small">
        <strong>Not saved.</strong>
        <span class="muted">
          {editing.isKept ? 'Your edits are kept here.' : 'This browser cannot keep your edits.'}
          {draft.base === null
            ? 'The audit uses them once you save.'
            : 'Saving replaces the stored rules, unless other traces use those.'}
        </span>
      </p>
      <div class="row">
        <button onclick={() => confirm('Discard your edits to these rules?') && editing.discard()}>
          Discard
        </button>
        <button class="primary" disabled={saving.busy} onclick={() => saving.run(save)}>
          Save the rules
        </button>
      </div>
    </div>
    <Problem error={saving.error} />
  </section>
{/if}

<style>
  .list {
    border-bottom: 1px solid var(--line);
  }

  .unsaved {
    position: sticky;
    bottom: 0.5rem;
    padding-block: 0.625rem;
    border-color: var(--accent);
    box-shadow: 0 4px 24px #0002;
  }

  /* What takes the focus must not end up under that bar. */
  :global(html:has(.unsaved)) {
    scroll-padding-bottom: 8rem;
  }
</style>
