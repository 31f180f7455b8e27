<!-- @component The user's question, and the presets that answer it. -->
<script lang="ts">
  import { modelsOf } from '../../../engine/models/schema/endpoints';
  import { parseSpec } from '../../../engine/studies/schema/spec';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { to } from '../../router.svelte';
  import { QUESTIONS } from './questions';

  let { current }: { current: string | undefined } = $props();

  const ON_SHOW = 3;
  const presets = live(lab.presets);
  const savedSpecs = live(lab.savedSpecs);
  const asked = $derived(
    QUESTIONS.find((question) => Object.keys(question.presets).includes(current ?? '')),
  );
  const answers = $derived(Object.keys(asked?.presets ?? {}));
</script>

{#snippet cards(ids: string[])}
  <div class="cards">
    {#each ids.flatMap((id) => presets.value?.find((one) => one.id === id) ?? []) as { id, title, spec } (id)}
      <a class="button preset" href={to.setup({ preset: id })} aria-current={id === current}>
        <span class="row apart">
          {title}
          <span class="tag">
            {modelsOf(parseSpec(spec)).length > 0 ? 'uses a model' : 'no key'}
          </span>
        </span>
        <span class="small muted">{asked?.presets[id]}</span>
      </a>
    {/each}
  </div>
{/snippet}

<nav class="stack" aria-label="Presets">
  <div class="row" role="group" aria-label="What do you want to know?">
    {#each QUESTIONS as question (question)}
      <a
        class="button"
        href={to.setup({ preset: Object.keys(question.presets)[0] })}
        aria-current={question === asked}
      >
        {question.title}
      </a>
    {/each}
  </div>
  {#if asked}
    {@render cards(answers.slice(0, ON_SHOW))}
    {#if answers.length > ON_SHOW}
      <details open={answers.indexOf(current ?? '') >= ON_SHOW}>
        <summary>{answers.length - ON_SHOW} more for this question</summary>
        {@render cards(answers.slice(ON_SHOW))}
      </details>
    {/if}
    <p class="small muted">
      To test a model on your own job instead, <a href={to.audit()}>drop your agent's logs</a> or
      <a href={to.workflows()}>describe its workflow</a>.
    </p>
  {/if}
  {#if savedSpecs.value?.length}
    <div class="row" role="group" aria-label="From files">
      {#each savedSpecs.value as { id, title } (id)}
        <a class="button compact" href={to.setup({ saved: id })} aria-current={id === current}>
          Saved: {title}
        </a>
      {/each}
    </div>
  {/if}
</nav>
<Problem error={presets.error ?? savedSpecs.error} />

<style>
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 20rem), 1fr));
    gap: 0.5rem;
  }

  .button {
    color: inherit;
  }

  .preset {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.25rem;
    padding-block: 0.75rem;
  }

  .preset .small {
    font-weight: 400;
  }
</style>
