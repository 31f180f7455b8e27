<!-- @component An imported agent's belief in its log's own terms, which need not be this world's parameters. -->
<script lang="ts">
  import { byCodePoint, type JsonObject } from '../../../../engine/core/schema/json';
  import { inWords } from '../../../../engine/core/schema/words';
  import { capitalised, spaced } from '../../../wording';

  let { logged }: { logged: JsonObject } = $props();

  const fields = $derived(Object.entries(logged).sort(([a], [b]) => byCodePoint(a, b)));
</script>

<table class="small">
  <thead><tr><th>Belief in the log</th><th>Value</th></tr></thead>
  <tbody>
    {#each fields as [name, value] (name)}
      <tr>
        <th scope="row">{capitalised(spaced(name))}</th>
        <td>{inWords(value)}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  th,
  td {
    width: 50%;
    overflow-wrap: anywhere;
    white-space: normal;
  }
</style>
