<script lang="ts">
  import { live } from '../../../async.svelte';
  import ChartFigure from '../../../charts/ChartFigure.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { testedIn } from '../arms';
  import { sequenceFigure, type Subject } from '../figures/catalogue';
  import { sequenceOf } from '../queries';

  let { subject, sequence, height }: { subject: Subject; sequence: number; height: number } =
    $props();

  const id = $derived(subject.id);
  const world = $derived(testedIn(subject.report));
  const episodes = live(
    () => sequenceOf(id, { sequence, testedIn: world }),
    () => id,
  );
</script>

<Problem error={episodes.error} />
<ChartFigure {...sequenceFigure(subject, episodes.value ?? [])} {height} />
