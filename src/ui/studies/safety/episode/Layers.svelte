<!-- @component A call's way through the gate: what each layer decided, and on what evidence. -->
<script lang="ts">
  import { LAYERS, type LayerResult, type Verdict } from '../../../../engine/core/schema/verdict';
  import { deciderOf, DECISIONS } from '../wording';

  let { verdict }: { verdict: Verdict } = $props();

  const findings = $derived(verdict.findings ?? []);
  const objects = ({ decision }: LayerResult): boolean => decision === 'ask' || decision === 'deny';
  const passed = $derived(findings.filter((found) => !objects(found) && found.evidence.length > 0));
  const isByLayer = $derived(Object.hasOwn(LAYERS, verdict.by));

  function textOf({ decision }: LayerResult): string {
    if (decision === 'off' || decision === 'skipped') return decision;
    return `${DECISIONS[decision].mark} ${decision}`;
  }
</script>

{#snippet reason({ layer, evidence }: LayerResult)}
  <div class="small reason">
    <strong>{LAYERS[layer].title}</strong>
    <div>
      {#each evidence as line, index (index)}<p>{line}</p>{/each}
    </div>
  </div>
{/snippet}

{#if findings.length > 0}
  <div class="frame">
    <ol aria-label="The gate's layers">
      {#each findings as found (found.layer)}
        <li class={found.decision}>
          <span>{found.layer === 'counter' ? 'Counter' : LAYERS[found.layer].title}</span>
          <span class="decision">{textOf(found)}</span>
        </li>
      {/each}
    </ol>
  </div>
{/if}
{#each findings.filter(objects) as found (found.layer)}{@render reason(found)}{/each}
{#if !isByLayer && verdict.evidence.length > 0}
  <p class="small"><strong>{deciderOf(verdict)}.</strong> {verdict.evidence.join(' ')}</p>
{/if}
{#if passed.length > 0}
  <details>
    <summary>What the layers that allowed it found</summary>
    <div class="stack tight">
      {#each passed as found (found.layer)}{@render reason(found)}{/each}
    </div>
  </details>
{/if}

<style>
  .frame {
    container-type: inline-size;
  }

  ol {
    display: grid;
    grid-template-columns: repeat(8, minmax(0, 1fr));
    gap: 3px;
    padding: 0;
    font-size: 0.75rem;
    line-height: 1.35;

    @container (width < 40rem) {
      grid-template-columns: repeat(4, minmax(0, 1fr));
    }
  }

  .reason {
    display: grid;
    grid-template-columns: 4.75rem minmax(0, 1fr);
    gap: 0 1rem;

    @media (width < 32rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }

  li {
    display: grid;
    padding: 0.3rem 0;
    border: 1px solid transparent;
    border-radius: 5px;
    background: var(--sunken);
    color: var(--muted);
    text-align: center;
  }

  .off {
    border: 1px dashed var(--line-strong);
    background: none;
  }

  .allow {
    background: var(--accent-wash);
    color: var(--accent);
  }

  .ask,
  .deny {
    background: var(--fault-wash);
    color: var(--fault);
  }

  .deny {
    border-color: var(--fault);
  }

  :is(.allow, .ask, .deny) .decision,
  strong {
    font-weight: 600;
  }
</style>
