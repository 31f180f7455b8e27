<script lang="ts">
  import Explained from '../../../parts/Explained.svelte';

  const CAUTIONS = [
    'The same ESL can be easy or hard. SC 40 with DD 1 won 1 of 10 on the puzzle, and all 10 on ToolDAG-B. On ToolDAG-B, SC 10 with DD 6 won all 10, and in the DD gate SC 20 with DD 3 won only 1, though both have an ESL of 60.',
    'The puzzle’s collapse at SC 40 may be partly the harness. The code that the report builds on cuts the state at 4,000 characters, which SC 40 always exceeds. Whether its runs lifted that cut is not known.',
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
