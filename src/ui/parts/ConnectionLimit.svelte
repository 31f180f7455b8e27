<!-- @component Says when the browser will hold a run to fewer calls at once than its spec asks for. -->
<script lang="ts">
  import {
    BROWSER_CONNECTIONS,
    isLimitedInBrowser,
    originsOf,
  } from '../../engine/models/schema/endpoints';
  import type { CommonSpec } from '../../engine/run/schema/spec';
  import Notice from './Notice.svelte';

  let { spec }: { spec: CommonSpec } = $props();

  const origin = $derived(originsOf(spec).find((one) => isLimitedInBrowser(one) !== 'no'));
</script>

{#if origin && spec.concurrency > BROWSER_CONNECTIONS}
  <Notice>
    {isLimitedInBrowser(origin) === 'surely'
      ? `${origin} is reached over HTTP/1.1, so`
      : `Unless ${origin} speaks HTTP/2,`}
    the browser sends it only {BROWSER_CONNECTIONS} calls at once, not {spec.concurrency}. The
    others wait their turn, and do not time out. The <code>faultline run</code> command has no such limit.
  </Notice>
{/if}
