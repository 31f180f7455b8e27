<!-- @component A screen whose code is loaded when it is first opened. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import Notice from './Notice.svelte';

  let { screen, props }: { screen: Promise<{ default: Component<Props> }>; props: Props } =
    $props();
</script>

{#await screen then { default: Screen }}
  <Screen {...props} />
{:catch}
  <Notice fault>This screen could not be loaded. Reload the page.</Notice>
{/await}
