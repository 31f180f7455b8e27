<script lang="ts">
  import { counted } from '../../../engine/core/schema/words';
  import { lab } from '../../../workers/client';
  import { Attempt, live } from '../../async.svelte';
  import { importer } from '../../files.svelte';
  import Problem from '../../parts/Problem.svelte';
  import Scrolls from '../../parts/Scrolls.svelte';
  import { go, to } from '../../router.svelte';

  const CHECKS = {
    'Why each run failed':
      'Its writes are compared with the expected ones, or with a passing run of the same task, and the causes are ranked.',
    'Where each argument came from':
      "Every argument of every write is linked to its source, and flagged if it was invented, is another entity's, is stale, or came only from untrusted text.",
    'Whether it kept your rules':
      'Write what must be true before a tool is called, or have a model draft it from your system prompt, and see which writes it would have stopped.',
    'How much the agent was holding':
      'How many things the agent had to track, and how many conditions at once. If your log has outcomes, see how success falls as those grow.',
  };
  const PUBLIC_LOG =
    'https://raw.githubusercontent.com/sierra-research/tau-bench/59a200c6d575d595120f1cb70fea53cef0632f6b/historical_trajectories/gpt-4o-airline.json';
  const sets = live(lab.traceSets);
  const rules = live(lab.storedRules);
  const opening = new Attempt();

  async function openExample(): Promise<void> {
    const { imported, problems } = await lab.importFiles([
      (await import('./example')).exampleFile(),
    ]);
    if (!imported[0]) throw new Error(problems[0]?.message);
    go(to.audit(imported[0].id));
  }
</script>

<svelte:head><title>Audit · Faultline</title></svelte:head>

<div class="stack tight">
  <h1>Audit your agent's traces</h1>
  <p class="muted">It needs no key, and nothing leaves this browser.</p>
</div>

<section class="stack target" aria-labelledby="drop-title">
  <h2 id="drop-title">Drop traces anywhere on this page</h2>
  <p class="small muted">
    Chat messages from any common SDK, Claude Code or Codex logs, Langfuse or LangSmith exports,
    OpenTelemetry spans, or the results of Inspect, tau-bench and coding agents. A rules file can
    come with them.
  </p>
  <div class="row">
    <button class="primary" onclick={() => importer.choose()}>Choose files</button>
    <button disabled={opening.busy} onclick={() => opening.run(openExample)}>
      Try a model-written example
    </button>
    <a class="button" href={to.open()}>Open a link</a>
  </div>
  <p class="small muted">
    No logs at hand? <a href={to.open({ url: PUBLIC_LOG })}>
      Open real runs of GPT-4o as an airline agent
    </a>, which Sierra Research published with tau-bench under the MIT licence.
  </p>
</section>
<Problem error={sets.error ?? rules.error ?? opening.error} />

{#if sets.value?.length}
  <section class="card stack tight">
    <h2>Your traces</h2>
    <Scrolls label="Sets of traces">
      <table>
        <thead><tr><th>File</th><th>Format</th><th class="number">Size</th></tr></thead>
        <tbody>
          {#each sets.value as { id, title, format, size } (id)}
            <tr>
              <th scope="row"><a href={to.audit(id)}>{title}</a></th>
              <td class="muted">{format}</td>
              <td class="number">{counted(size, 'trace')}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </Scrolls>
  </section>
{/if}

{#if rules.value?.length}
  <section class="card stack tight">
    <h2>Your rules</h2>
    <Scrolls label="Rules files">
      <table>
        <thead><tr><th>Title</th><th class="number">Size</th></tr></thead>
        <tbody>
          {#each rules.value as { id, title, rules: size } (id)}
            <tr>
              <th scope="row"><a href={to.audit(id)}>{title}</a></th>
              <td class="number">{counted(size, 'rule')}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </Scrolls>
  </section>
{/if}

<div class="fields">
  {#each Object.entries(CHECKS) as [title, text] (title)}
    <section class="stack tight">
      <h2 class="small">{title}</h2>
      <p class="small muted">{text}</p>
    </section>
  {/each}
</div>

<style>
  .target {
    justify-items: center;
    gap: 0.625rem;
    padding: clamp(1.5rem, 6vw, 3.5rem) 1rem;
    border: 1.5px dashed var(--line-strong);
    border-radius: 12px;
    background: var(--surface);
    text-align: center;
  }

  .row {
    justify-content: center;
    margin-top: 0.5rem;
  }

  .fields {
    gap: 1rem 2.5rem;
    margin-top: 0.5rem;
  }
</style>
