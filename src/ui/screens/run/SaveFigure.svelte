<script lang="ts">
  import { Attempt } from '../../async.svelte';
  import { exportFile } from '../../exports';
  import { download } from '../../files.svelte';
  import Problem from '../../parts/Problem.svelte';
  import type { ExportChoice } from '../../studies/study';

  let { id, choice }: { id: string; choice: ExportChoice } = $props();

  const saving = new Attempt();
  const save = (format: 'svg' | 'png'): Promise<void> =>
    saving.run(async () => download(await exportFile(id, format, choice)));
</script>

<div class="row small">
  Save as
  <button class="compact" onclick={() => save('svg')}>SVG</button>
  <button class="compact" onclick={() => save('png')}>PNG</button>
  <Problem error={saving.error} />
</div>
