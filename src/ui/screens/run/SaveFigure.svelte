<script lang="ts">
  import { Attempt } from '../../async.svelte';
  import { download } from '../../files.svelte';
  import Problem from '../../parts/Problem.svelte';
  import type { ExportChoice } from '../../studies/study';
  import { getFigureExport } from './figure-export';

  let { choice }: { choice: ExportChoice } = $props();

  const exportFigure = getFigureExport();
  const saving = new Attempt();
  const save = (format: 'svg' | 'png'): Promise<void> =>
    saving.run(async () => download(await exportFigure(format, choice)));
</script>

<div class="row small">
  Save as
  <button class="compact" onclick={() => save('svg')}>SVG</button>
  <button class="compact" onclick={() => save('png')}>PNG</button>
  <Problem error={saving.error} />
</div>
