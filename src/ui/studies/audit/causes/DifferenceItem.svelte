<!-- @component One way in which a trace went wrong, with what was given beside what was expected. -->
<script lang="ts">
  import type { Json } from '../../../../engine/core/schema/json';
  import { CAUSES, type Difference } from '../../../../engine/studies/audit/schema/diagnosis';

  /** `href` opens the trace at its step. */
  let { difference, href }: { difference: Difference; href: string } = $props();
  const { kind, tool, step, args, fields = [], detail } = $derived(difference);

  const LONGEST = 600;

  function shown(value: Json): string {
    const text =
      value === null
        ? 'nothing'
        : typeof value === 'string'
          ? value
          : JSON.stringify(value, null, 1).replace(/\n */g, ' ');
    return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
  }
</script>

<div class="stack tight small">
  <p class="row">
    <span class="tag fault">{CAUSES[kind].short}</span>
    <code>{tool}</code>
    <a {href}>{step === null ? 'never made' : `at step ${step}`}</a>
    {#if detail}<span class="muted">{detail}</span>{/if}
  </p>
  {#if fields.length > 0}
    <table>
      <thead><tr><th class="name">Argument</th><th>Given</th><th>Expected</th></tr></thead>
      <tbody>
        {#each fields as { field, given, expected } (field)}
          <tr>
            <th scope="row"><code>{field}</code></th>
            <td class="fault"><code>{shown(given)}</code></td>
            <td><code>{shown(expected)}</code></td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else if args}
    <p class="muted">{step === null ? 'Expected' : 'Given'}: <code>{shown(args)}</code></p>
  {/if}
</div>

<style>
  div {
    overflow-wrap: anywhere;
  }

  table {
    table-layout: fixed;
  }

  th,
  td {
    white-space: normal;
    vertical-align: top;
  }

  .name {
    width: 30%;
  }
</style>
