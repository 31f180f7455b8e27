<script lang="ts">
  import { to } from '../../router.svelte';

  const WAYS = [
    {
      href: to.audit(),
      title: 'Audit its traces',
      text: 'Drop logs from OpenAI, Anthropic, Inspect or OpenTelemetry, and see where each id in each write came from. Nothing is uploaded.',
    },
    {
      href: to.workflows(),
      title: 'Load-test its workflow',
      text: 'Describe your records and tools, and find the largest task that a model gets right with your own prompt.',
    },
    {
      href: to.setup({ preset: 'remedies' }),
      title: 'Move its cliff',
      text: 'Try a gate, re-grounding, a playbook and slicing on the same tasks, and see which is worth its price.',
    },
  ];
</script>

<section class="card stack">
  <h2>Your own agent</h2>
  <div class="fields">
    {#each WAYS as { href, title, text } (href)}
      <div class="stack tight">
        <a {href}>{title}</a>
        <p class="small muted">{text}</p>
      </div>
    {/each}
  </div>
</section>
