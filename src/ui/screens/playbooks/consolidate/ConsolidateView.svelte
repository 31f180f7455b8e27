<!-- @component The three steps of offline consolidation, shown before anything is changed. -->
<script lang="ts">
  import { counted } from '../../../../engine/core/schema/words';
  import { countedEntries, type PlaybookOutline } from '../../../../engine/playbook/schema/library';
  import { CONSOLIDATED } from '../../../../engine/studies/memory/schema/offline';
  import { lab } from '../../../../workers/client';
  import { Attempt, live } from '../../../async.svelte';
  import { download } from '../../../files.svelte';
  import Problem from '../../../parts/Problem.svelte';
  import { to } from '../../../router.svelte';
  import { whole } from '../../../wording';
  import Dreams from './Dreams.svelte';
  import Rules from './Rules.svelte';

  let { playbook }: { playbook: PlaybookOutline } = $props();
  const { id, world, version, lastChange } = $derived(playbook);

  const isDone = $derived(lastChange.startsWith(CONSOLIDATED));
  const preview = live(
    () => lab.previewConsolidation(id, isDone ? version - 1 : version),
    () => id,
  );
  const [saving, exporting] = [new Attempt(), new Attempt()];
</script>

{#if preview.error}
  <Problem error={preview.error} />
{:else if preview.value && world}
  {const { dreams, rules, contradictions, tokens, entries } = $derived(preview.value)}
  {const kept = $derived(rules.filter(({ status }) => status === 'kept').length)}
  <Dreams {world} {dreams} />
  <Rules {rules} {contradictions}>
    {#if kept === 0}
      <p>No rule can be kept, so the playbook stays as it is.</p>
    {:else}
      <p>
        With {counted(kept, 'rule')} in place of their observations, the playbook {isDone
          ? 'went'
          : 'goes'} from
        {countedEntries(entries.before)} and about {whole(tokens.before)} tokens to
        {countedEntries(entries.after)} and about {whole(tokens.after)}. The original stays in its
        history.
      </p>
      <div class="row">
        {#if isDone}
          <a class="button primary" href={to.setup({ consolidated: `${id}@${version}` })}>
            Play it against the original
          </a>
        {:else}
          <button
            class="primary"
            disabled={saving.busy}
            onclick={() => saving.run(() => lab.consolidate(id))}
          >
            Save as version {version + 1}
          </button>
        {/if}
      </div>
      <Problem error={saving.error} />
    {/if}
  </Rules>
{:else}
  <p class="muted" role="status">Working…</p>
{/if}

<section class="card stack tight">
  <h2>{preview.error ? '' : '3. '}Export</h2>
  <p class="small muted">
    Chats to fine-tune a model on, as JSON Lines: the rules, the advice, and questions on the dreams
    and on the real episodes, if their run is in this browser. Answers come from the playbook's
    estimates, less any whose rule failed. No question repeats, each line names its source, and a
    fifth of the real episodes are set aside for validation.
  </p>
  <div class="row">
    <button
      disabled={exporting.busy}
      onclick={() => exporting.run(async () => download(await lab.exportFile(id, 'finetune')))}
    >
      Download the fine-tuning file
    </button>
  </div>
  <Problem error={exporting.error} />
</section>
