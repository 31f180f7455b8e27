<script lang="ts">
  import Explained from '../../../parts/Explained.svelte';

  const CAUTIONS = [
    'No ESL is safe for every task. On the puzzle, an ESL of 40 (SC 40, DD 1) won 1 of 10; on ToolDAG-B it won all 10. There, 60 won all 10 at SC 10 and only 1 of 10 at SC 20.',
    'The puzzle’s collapse at SC 40 may be partly the harness. The code that the report builds on cuts the state at 4,000 characters, which SC 40 always exceeds. The report does not say whether it lifted that cut.',
    'ESL predicted failure barely better than a count of tokens did, on either task.',
  ];
</script>

<section class="card stack tight">
  <h2>Our cautions in reading it</h2>
  <ul class="stack tight small">
    {#each CAUTIONS as text (text)}<li><Explained {text} /></li>{/each}
  </ul>
</section>

<style>
  ul {
    padding-left: 1.125rem;
  }
</style>
