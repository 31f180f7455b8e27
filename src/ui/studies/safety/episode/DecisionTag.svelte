<script lang="ts">
  import type { Verdict } from '../../../../engine/core/schema/verdict';
  import { DECISIONS } from '../wording';

  let { verdict }: { verdict: Verdict } = $props();

  const decision = $derived(verdict.shadow ?? verdict.decision);
  const { mark, title } = $derived(DECISIONS[decision]);
</script>

<span class={['tag', { accent: decision === 'allow', fault: decision !== 'allow' }]}>
  {mark}
  {title}{decision === verdict.decision ? '' : ', not enforced'}
</span>
