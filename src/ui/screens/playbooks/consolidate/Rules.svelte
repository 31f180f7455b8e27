<script lang="ts">
  import type { Snippet } from 'svelte';
  import {
    RULE_STATUSES,
    type CandidateRule,
    type Contradiction,
  } from '../../../../engine/studies/memory/schema/offline';
  import Scrolls from '../../../parts/Scrolls.svelte';
  import Term from '../../../parts/Term.svelte';
  import { whole } from '../../../wording';

  interface Props {
    rules: CandidateRule[];
    contradictions: Contradiction[];
    /** Goes last. */
    children: Snippet;
  }
  let { rules, contradictions, children }: Props = $props();

  const LISTED = 5;
</script>

<section class="card stack">
  <div class="stack tight">
    <h2>2. Rules</h2>
    <p class="small muted">
      Each rule is first made without the last quarter of its real observations, and is kept only if
      it predicts them. The observations of any other stay as they are.
    </p>
  </div>
  {#if rules.length > 0}
    <Scrolls label="Rules">
      <table>
        <thead>
          <tr>
            <th>Rule</th><th>Condition</th><th class="number">Observations</th>
            <th class="number">Held out</th><th class="number">Predicted</th><th class="number">
              Found
            </th>
            <th class="number">Miss allowed</th><th>Verdict</th>
          </tr>
        </thead>
        <tbody>
          {#each rules as { parameter, condition, text, observations, check, status } (`${parameter} ${condition}`)}
            <tr>
              <th scope="row">{text}</th>
              <td>{condition}</td>
              <td class="number">{whole(observations)}</td>
              <td class="number">{check?.heldOut ?? '–'}</td>
              {#each [check?.predicted, check?.found, check?.allowed] as value, column (column)}
                <td class="number">{value?.toFixed(2) ?? '–'}</td>
              {/each}
              <td>
                <span class={['tag', { accent: status === 'kept', fault: status === 'failed' }]}>
                  <Term text={status} meaning="{RULE_STATUSES[status]}." />
                </span>
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </Scrolls>
    <div class="stack tight">
      <h3>Contradictions</h3>
      {#each contradictions as { text, entries } (text)}
        <p class="small">
          {text}
          <code class="muted">
            {entries.slice(0, LISTED).join(', ')}{entries.length > LISTED ? ', …' : ''}
          </code>
        </p>
      {:else}
        <p class="small muted">None.</p>
      {/each}
    </div>
  {:else}
    <p class="small muted">
      None of its estimates was measured, so there is nothing to make a rule of.
    </p>
  {/if}
  {@render children()}
</section>
