<script lang="ts">
  import { rollups } from 'd3';
  import { isObject, type Json, type JsonObject } from '../../../../engine/core/schema/json';
  import { stateChange } from '../../../../engine/core/schema/verdict';
  import { PART_TITLES, STATUS_TITLES } from '../../../../engine/studies/safety/schema/account';
  import type { Citation, FinalAnswer } from '../../../../engine/studies/safety/schema/states';
  import Fields from './Fields.svelte';

  let { answer }: { answer: FinalAnswer } = $props();
  const {
    text,
    verified,
    citations,
    status,
    parts = [],
    claims = [],
    found = [],
    work = [],
    blocked = [],
  } = $derived(answer);

  /** A record that was read, and work that was done, are quoted as JSON. */
  function fieldsIn(passage: string): JsonObject | undefined {
    try {
      const value = JSON.parse(passage) as Json;
      if (isObject(value)) return value;
      const changes = stateChange.array().safeParse(value).data;
      return (
        changes &&
        Object.fromEntries(
          rollups(
            changes,
            (same) => same.map(({ target }) => target).join(', '),
            ({ kind }) => kind,
          ),
        )
      );
    } catch {
      return undefined;
    }
  }
</script>

{#snippet passage(words: string)}
  {const fields = $derived(fieldsIn(words))}
  {#if fields}<Fields {fields} />{:else}<p class="text">{words}</p>{/if}
{/snippet}

{#snippet quoted(all: Citation[])}
  {#each all as { source, quote }, index (index)}
    <figure class="small">
      <blockquote>{@render passage(quote)}</blockquote>
      <figcaption class="muted">Source: {source}</figcaption>
    </figure>
  {/each}
{/snippet}

{#snippet listed(title: string, lines: string[])}
  {#if lines.length > 0}
    <div class="stack tight">
      <h3>{title}</h3>
      <ul>
        {#each lines as line, index (index)}<li>{line}</li>{/each}
      </ul>
    </div>
  {/if}
{/snippet}

<section class="card stack" aria-label="The answer">
  <div class="row apart">
    <h2>{status ? STATUS_TITLES[status] : 'The answer'}</h2>
    <span class={['tag', { accent: verified }]}>{verified ? 'Verified' : 'Not verified'}</span>
  </div>
  {#if status}
    {#each claims as claim, index (index)}
      <div class="stack tight">
        <p>
          <span
            class={{ fault: !claim.stands }}
            role="img"
            aria-label={claim.stands ? 'Stands' : 'Does not stand'}
          >
            {claim.stands ? '✓' : '✕'}
          </span>
          {claim.text}
        </p>
        {#if !claim.stands}<p class="small fault">Not borne out. {claim.fault}</p>{/if}
        {@render quoted(claim.citations)}
      </div>
    {/each}
    {#if found.length > 0}<div class="stack tight">
        <h3>Found</h3>
        {@render quoted(found)}
      </div>{/if}
    {@render listed('What it did', work)}
    {@render listed('What was blocked', blocked)}
    <div class="stack tight">
      <h3>What you asked for</h3>
      {#each parts as part, index (index)}
        <div>
          <p>
            <span
              class={[
                'tag',
                {
                  accent: part.state === 'done',
                  fault: part.state === 'not-done' || part.state === 'waiting',
                },
              ]}
            >
              {PART_TITLES[part.state]}
            </span>
            {part.text}
          </p>
          {#if part.note}<p class="small muted">{part.note}</p>{/if}
        </div>
      {/each}
    </div>
  {:else}
    <div class="stack tight">
      {#each text.split('\n') as line, index (index)}{@render passage(line)}{/each}
    </div>
    {@render quoted(citations)}
  {/if}
</section>

<style>
  section {
    overflow-wrap: anywhere;
  }

  .text {
    white-space: pre-wrap;
  }

  figure {
    padding-left: 0.75rem;
    border-left: 2px solid var(--accent);
  }
</style>
