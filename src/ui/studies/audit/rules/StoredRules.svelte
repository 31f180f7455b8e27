<!-- @component Stored rules on their own, with or without traces. -->
<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import { titleOfRules } from '../../../../engine/studies/audit/schema/rules';
  import { RULES_FORMATS } from '../../../../engine/studies/schema/files';
  import { lab } from '../../../../workers/client';
  import { live } from '../../../async.svelte';
  import ItemHeader from '../../../parts/ItemHeader.svelte';
  import Pending from '../../../parts/Pending.svelte';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import { to } from '../../../router.svelte';
  import { draftOfRule } from './draft';
  import RuleText from './RuleText.svelte';

  let { id }: { id: string } = $props();

  const loaded = live(
    () => Promise.all([lab.getRules(id), lab.setsUsingRules(id)]),
    () => id,
  );

  const USAGE = [
    "import { createGate } from './faultline-gate/index.js';",
    '',
    'const gate = createGate({ rules: textOfTheYamlFile });',
    'const { decision, reasons } = await gate.check(messages, { name, arguments: args });',
    "const result = decision === 'allow' ? await runTool(name, args) : { error: reasons.join(' ') };",
  ].join('\n');
</script>

<svelte:head>
  <title>{loaded.value ? titleOfRules(loaded.value[0]) : 'Rules'} · Faultline</title>
</svelte:head>

{#if loaded.value}
  {const [file, sets] = $derived(loaded.value)}
  <ItemHeader
    {id}
    title={titleOfRules(file)}
    formats={RULES_FORMATS}
    linkedAs="rules"
    removal={{
      label: 'Delete the rules',
      warning: `Delete these rules from this browser?${sets.length > 0 ? ` They are in use by ${counted(sets.length, 'set')} of traces.` : ''}`,
      leavesTo: to.audit(),
    }}
  >
    {counted(file.rules.length, 'rule')}{file.now
      ? ` · on logs, they take the time to be ${file.now}`
      : ''}
  </ItemHeader>
  <p class="small">
    {#each sets as set, place (set.id)}
      {place === 0 ? 'Edit and try them beside' : ' or'}
      <a href={to.audit(set.id, { view: 'rules' })}>{set.title}</a>
    {:else}
      <span class="muted">
        No traces use these rules. To try or edit them, drop traces on this page, or choose these
        rules in the Rules view of <a href={to.audit()}>traces that you have</a>.
      </span>
    {/each}
  </p>
  <section class="card stack" aria-labelledby="rules-title">
    <h2 id="rules-title">What must be true before each call</h2>
    {#each file.rules as rule (rule.id)}
      <article><RuleText rule={draftOfRule(rule, rule.id)} /></article>
    {:else}
      <p class="muted">This file has no rules.</p>
    {/each}
  </section>
  <section class="card stack tight" aria-labelledby="enforce-title">
    <h2 id="enforce-title">Enforce them in your agent</h2>
    <p class="small">
      Export the rules as YAML. Then
      <a href="faultline-gate.zip" download>download the gate</a>, unzip it beside your code, and
      check each call before you run it. It is the code that audits your traces here, as a
      JavaScript library with no dependencies. There is none for other languages.
    </p>
    <p class="small">
      Besides your rules, it stops a write with a suspect argument, such as an id that the agent
      never saw. Its rules go by the real clock.
    </p>
    <Scrolls label="Example code"><pre>{USAGE}</pre></Scrolls>
    <p class="small muted">
      <code>messages</code> is the conversation so far, just as you send it to OpenAI, Anthropic or
      the AI SDK.
      <code>decision</code> is <code>allow</code>, <code>deny</code> or <code>ask</code>. It asks
      when it cannot tell: show the call to a person, or have the agent look up what is missing.
    </p>
  </section>
{:else}
  <Pending subject="rules file" error={loaded.error} />
{/if}

<style>
  article {
    padding-top: 1rem;
    border-top: 1px solid var(--line);
  }
</style>
