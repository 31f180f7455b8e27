<!-- @component One write, with each argument beside where it came from. -->
<script lang="ts">
  import type { ComponentProps, Snippet } from 'svelte';
  import { counted } from '../../../engine/core/schema/words';
  import { FLAGS, type Source } from '../../../engine/gate/schema/findings';
  import type { Argument } from '../../../engine/studies/audit/schema/findings';
  import { to } from '../../router.svelte';
  import Reasons from './Reasons.svelte';
  import WriteTags from './WriteTags.svelte';

  interface Props extends ComponentProps<typeof Reasons> {
    id: string;
    children?: Snippet;
  }
  let { id, write, rules, children }: Props = $props();
  const { trace, step, tool, opinions = [] } = $derived(write);

  const SOURCES: Record<Source['kind'], string> = {
    user: 'The user',
    system: 'Instructions',
    result: 'A result',
    untrusted: 'Untrusted text',
  };
  const SHOWN = 6;
  const LONGEST_VALUE = 300;

  const urgency = ({ flag, isIdentifier }: Argument): number =>
    2 * Number(Boolean(flag)) + Number(isIdentifier);
  const ordered = $derived(write.arguments.toSorted((a, b) => urgency(b) - urgency(a)));
  let showsAll = $state(false);
  const hidden = $derived(showsAll || ordered.length <= SHOWN + 1 ? 0 : ordered.length - SHOWN);
</script>

<article class="card stack tight">
  <div class="row apart">
    <div class="row">
      <h2><code>{tool}</code></h2>
      <WriteTags {write} />
      {#if write.refused}<span class="tag">refused by the tool</span>{/if}
    </div>
    {@render children?.()}
  </div>
  <Reasons {write} {rules} />
  <dl class="small">
    {#each ordered.slice(0, ordered.length - hidden) as { path, value, source, flag }, index (index)}
      <div>
        <dt class="muted">{path}</dt>
        <dd>
          <code class={{ fault: flag }}>
            {value.slice(0, LONGEST_VALUE)}{value.length > LONGEST_VALUE ? '…' : ''}
          </code>
        </dd>
        <dd class="source">
          {#if source}
            <a
              href={to.trace(id, trace, {
                step,
                of: step,
                message: source.message ?? 'system',
                mark: value.slice(0, LONGEST_VALUE),
              })}
            >
              {SOURCES[source.kind]}{source.message === null ? '' : `, message ${source.message}`}
            </a>
          {:else}
            <span class="muted">{flag ? 'Nowhere' : "The agent's own"}</span>
          {/if}
        </dd>
        {#if flag}
          <dd class="remark"><strong class="fault">{FLAGS[flag.kind]}.</strong> {flag.detail}</dd>
        {/if}
      </div>
    {/each}
  </dl>
  {#if hidden > 0}
    <p class="small">
      <button class="link" onclick={() => (showsAll = true)}>
        {counted(hidden, 'more argument')}
      </button>
    </p>
  {/if}
  {#each opinions as opinion (opinion.run)}
    <p class="small">
      <span class={['tag', { fault: opinion.verdict === 'wrong' }]}>
        {opinion.model}: {opinion.verdict}
      </span>
      {opinion.reason}
      <a href={to.episode(opinion.run, opinion.episode)}>Prompt and reply</a>
    </p>
  {/each}
</article>

<style>
  article {
    container-type: inline-size;
    padding-block: 0.875rem;
    overflow-wrap: anywhere;
  }

  h2 code {
    font-size: 0.875rem;
  }

  dl > div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.125rem 1rem;
    align-items: baseline;
    padding-block: 0.375rem;
    border-top: 1px solid var(--line);
  }

  dt,
  .remark {
    grid-column: 1 / -1;
  }

  .source {
    text-align: right;
  }

  @container (width >= 40rem) {
    dl > div {
      grid-template-columns: 16rem minmax(0, 1fr) auto;
    }

    dt {
      grid-column: 1;
    }

    .remark {
      grid-column: 2 / -1;
    }
  }
</style>
