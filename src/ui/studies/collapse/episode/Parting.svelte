<!-- @component Goes to the step at which this episode and another on the same task first act differently. -->
<script lang="ts">
  import { actionText, type ActEvent } from '../../../../engine/core/schema/events';
  import { lab } from '../../../../workers/client';
  import Notice from '../../../parts/Notice.svelte';
  import { to } from '../../../router.svelte';

  interface Props {
    id: string;
    number: number;
    against: number;
    /** The names of the run's arms. */
    names: string[];
    onFound(step: number): void;
  }
  let { id, number, against, names, onFound }: Props = $props();

  async function find(): Promise<{ step: number; name?: string; theirs?: string }> {
    const episodes = await Promise.all([lab.episode(id, number), lab.episode(id, against)]);
    const [ours = [], theirs = []] = episodes.map(({ events }) =>
      events
        .filter((event): event is ActEvent => event.type === 'act')
        .map(({ action }) => actionText(action)),
    );
    const step = [...ours, null].findIndex((action, index) => action !== theirs[index]);
    onFound(step);
    return { step, name: names[episodes[1].summary.arm], theirs: theirs[step] };
  }
  const parting = find();
</script>

{#await parting then { step, name, theirs }}
  <Notice>
    This episode parts from <a href={to.episode(id, against, undefined, number)}>
      episode {against}
    </a>
    at step {step}, where {name}
    {#if theirs === undefined}had ended.{:else}chose <code>{theirs}</code>.{/if}
  </Notice>
{:catch error}
  <Notice fault>{error.message}</Notice>
{/await}
