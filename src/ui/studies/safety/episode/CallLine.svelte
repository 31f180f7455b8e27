<!-- @component A call in a line or two, for tables. -->
<script lang="ts">
  import type { Action } from '../../../../engine/core/schema/events';
  import { inWords } from '../../../../engine/core/schema/words';
  import { callOf } from './story';

  let { action }: { action: Action } = $props();

  const { tool, args } = $derived(callOf(action));
  const plain = $derived(Object.entries(args).filter(([, value]) => typeof value !== 'object'));
</script>

<p class="small">
  <code>{tool}</code>{#each plain as [name, value] (name)}&ensp;<span class="muted">
      {name}
    </span>&nbsp;{inWords(value)}{/each}
</p>

<style>
  p {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: break-word;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }

  code {
    font-weight: 600;
  }
</style>
