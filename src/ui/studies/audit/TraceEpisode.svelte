<script lang="ts">
  import type { Message } from '../../../engine/core/schema/conversation';
  import { counted, dollars } from '../../../engine/core/schema/words';
  import { CAUSES } from '../../../engine/studies/audit/schema/diagnosis';
  import type { AuditedWrite } from '../../../engine/studies/audit/schema/findings';
  import { traceOf } from '../../../engine/traces/schema/episode';
  import { lab } from '../../../workers/client';
  import { live } from '../../async.svelte';
  import Conversation from '../../parts/Conversation.svelte';
  import Pending from '../../parts/Pending.svelte';
  import { to } from '../../router.svelte';
  import EpisodeFrame from '../../screens/episode/EpisodeFrame.svelte';
  import Timeline from '../../screens/episode/Timeline.svelte';
  import TraceDiagnosis from './causes/TraceDiagnosis.svelte';
  import WriteCard from './WriteCard.svelte';
  import WriteLabel from './WriteLabel.svelte';
  import WriteTags from './WriteTags.svelte';

  let { id, number }: { id: string; number: number } = $props();
  const loaded = live(
    () => lab.replayedTrace(id, number),
    () => id,
  );

  const isFinding = ({ flagged, decision }: AuditedWrite): boolean =>
    flagged || decision !== 'allow';

  function stepsOf(messages: Message[]): (number | undefined)[] {
    let calls = 0;
    return messages.map(({ role }) => (role === 'call' ? calls++ : undefined));
  }
</script>

{#if loaded.value}
  {const { title, episode, audit, rules, mark } = $derived(loaded.value)}
  {const trace = $derived(traceOf(episode))}
  {const places = $derived(stepsOf(trace.messages))}
  {const { writes } = $derived(audit)}
  <EpisodeFrame
    back={{ href: to.audit(id), title }}
    heading={{
      title: trace.name,
      result: audit.success === null ? 'No outcome' : undefined,
      facts: [
        trace.model,
        audit.usage?.costUsd !== undefined && dollars(audit.usage.costUsd),
        counted(audit.calls, 'call'),
        counted(writes.length, 'write'),
        `${counted(audit.sc, 'thing')} to track (SC)`,
        `${counted(audit.dd, 'condition')} at once (DD)`,
      ],
    }}
    outcome={audit.success ? { status: 'success' } : { status: 'failure', cause: 'unstated' }}
    driver="logged"
    events={episode.events}
  >
    {#snippet body(steps, index, seek)}
      {const write = $derived(writes.find(({ step }) => step === index))}
      {const later = $derived(writes.filter(({ step }) => step > index))}
      <Timeline
        bind:step={() => index, seek}
        acts={steps.flatMap(({ act }) => act ?? [])}
        jumps={{
          ...(audit.diagnosis && {
            'First difference': audit.diagnosis.differences[0]?.step ?? -1,
          }),
          'Next write': later[0]?.step ?? -1,
          'First that the gate stops': writes.find(isFinding)?.step ?? -1,
        }}
      />
      <div class="halves">
        <div class="stack">
          <TraceDiagnosis {id} row={audit}>
            {#snippet heading()}<h2>{audit.diagnosis ? 'Why it failed' : 'Notes'}</h2>{/snippet}
          </TraceDiagnosis>
          {#if write}
            {#key write.step}<WriteCard {id} {write} {rules}>
                {#if !write.refused}<WriteLabel
                    {id}
                    trace={number}
                    step={write.step}
                    label={mark?.writes?.[write.step]}
                  />{/if}
              </WriteCard>{/key}
          {:else}
            <p class="card small muted">
              {index < audit.calls
                ? 'This call only reads, so it is not audited.'
                : 'This is the end of the trace.'}
            </p>
          {/if}
        </div>
        <Conversation
          system={trace.system}
          messages={trace.messages}
          steps={places}
          step={index}
          {seek}
          noResult="The log has no result."
        >
          {#snippet tag(place)}
            {const found = $derived(writes.find(({ message }) => message === place))}
            {const causes = $derived(
              audit.diagnosis?.differences.filter(({ step }) => step === places[place]) ?? [],
            )}
            {#each causes as { kind }, number (number)}<span class="tag fault">
                {CAUSES[kind].short}
              </span>{/each}
            {#if found && isFinding(found)}<WriteTags write={found} />
            {:else if found}<span class="tag">write</span>{/if}
          {/snippet}
        </Conversation>
      </div>
    {/snippet}
  </EpisodeFrame>
{:else}
  <Pending subject="trace" error={loaded.error} />
{/if}
