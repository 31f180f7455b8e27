<script lang="ts">
  import { PUBLISHED_URL } from '../../../../engine/studies/collapse/schema/published';
  import Explained from '../../../parts/Explained.svelte';
</script>

<header class="stack tight">
  <h1>Effective state load (ESL): the published result</h1>
  <p>
    <Explained
      text="An agent fails when it has too many things to track (SC) with too many conditions at once (DD). ESL joins the two into one measure of load, SC × DD."
    />
  </p>
  <p class="small muted">
    The authors of the <a href={PUBLISHED_URL} rel="noreferrer">Effective State Load report</a>
    measured this on one model, deepseek-v4-flash, with 10 episodes a cell and 40 steps each. Faultline
    did not play these episodes, and its own prompts and seeds differ from theirs.
  </p>
</header>

<style>
  p {
    max-width: 52rem;
  }
</style>
