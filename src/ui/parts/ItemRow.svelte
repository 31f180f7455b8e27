<!-- @component A stored item in a list, to open, export or remove. -->
<script lang="ts">
  import { lab } from '../../workers/client';
  import { Attempt } from '../async.svelte';
  import { download } from '../files.svelte';
  import Problem from './Problem.svelte';

  let { id, title, href, tag }: Record<'id' | 'title' | 'href' | 'tag', string> = $props();
  const change = new Attempt();

  function remove(): void {
    if (confirm(`Remove "${title}"? Runs that used it keep their copy.`))
      void change.run(() => lab.remove(id));
  }
</script>

<div class="row apart small">
  <p><a {href}>{title}</a> <span class="tag">{tag}</span></p>
  <div class="row">
    <button
      class="compact"
      aria-label="Export {title}"
      onclick={() => change.run(async () => download(await lab.exportFile(id)))}
    >
      Export
    </button>
    <button class="compact" aria-label="Remove {title}" onclick={remove}> Remove </button>
  </div>
</div>
<Problem error={change.error} />
