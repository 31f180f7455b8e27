<!-- @component A result in one sentence, under who played. -->
<script lang="ts">
  import type { ArmInfo } from '../../../engine/run/schema/run';
  import DriverTags from '../../parts/DriverTags.svelte';
  import Explained from '../../parts/Explained.svelte';

  interface Props {
    text: string;
    arms: Pick<ArmInfo, 'driver'>[];
    detail?: string;
  }
  let { text, arms, detail }: Props = $props();
</script>

<div class="stack tight">
  <p class="row small muted"><DriverTags {arms} isExplained />{detail}</p>
  <h2 class="finding"><Explained {text} /></h2>
</div>
