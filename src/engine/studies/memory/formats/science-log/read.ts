/** The world-model project's episodes and runner logs, as one replayable run for each world. */
import { ascending, group, groups, sum } from 'd3';
import { hashOf } from '../../../../core/hash';
import { InputError } from '../../../../core/schema/errors';
import { byCodePoint } from '../../../../core/schema/json';
import type { Outcome } from '../../../../core/schema/outcome';
import { counted } from '../../../../core/schema/words';
import type { Reader } from '../../../../io/reader';
import type { PlaybookSink } from '../../../../playbook/formats/format';
import type { ScienceId } from '../../../../playbook/schema/parameters';
import { importedRun, MAX_IMPORTED_ARMS, type RunSink } from '../../../../run/files';
import type { ArmInfo } from '../../../../run/schema/run';
import { createMemory } from '../../memories';
import { memoryChoice } from '../../schema/arm';
import type { MemoryHeader } from '../../schema/episode';
import { SCIENCES } from '../../schema/science';
import { summarise } from '../../summary';
import { PASS_MARK } from '../../worlds/world';
import { finalPlaybookOf } from './final-playbook';
import { isLoggedEpisode, readEpisode, type LoggedEpisode } from './records';
import { transcribe, trialsOf } from './transcript';

const MAX_EPISODES = 5000;

/** Made-up episodes get arms of their own, so that no memory learns from them beside real ones. */
function armNameOf({ agent, origin }: LoggedEpisode): string {
  if (origin === 'measured') return agent;
  return `${agent}, ${origin === 'imported' ? 'beliefs only' : origin}`;
}

/** As in a world here, an episode that was asked nothing cannot fail. */
function outcomeOf(score: number | null): Outcome {
  return score === null || score >= PASS_MARK
    ? { status: 'success' }
    : { status: 'failure', cause: 'wrong-result' };
}

async function writeSequence(
  episodes: LoggedEpisode[],
  arm: number,
  firstId: number,
  sink: RunSink,
): Promise<void> {
  let memory: ReturnType<typeof createMemory> | undefined;
  for (const [index, episode] of episodes.entries()) {
    const { world, name, origin, score } = episode;
    const [id, position] = [firstId + index, index + 1];
    const header: MemoryHeader = {
      id,
      arm,
      sequence: 0,
      task: { world, seed: null, position, name, origin },
      policy: null,
    };
    memory ??= createMemory(memoryChoice.parse({ kind: 'hierarchical' }), world);
    const lesson = memory.absorb({
      episode: id,
      position,
      trials: trialsOf(episode),
      score,
      advice: [],
    });
    const events = transcribe(episode);
    events.push({ type: 'reflect', lesson }, { type: 'end', outcome: outcomeOf(score) });
    await sink.episode({ summary: summarise(header, events), events, journal: [] });
  }
}

async function writeRun(world: ScienceId, episodes: LoggedEpisode[], sink: RunSink): Promise<void> {
  const isMadeUp = (sequence: LoggedEpisode[]): number =>
    Number(sequence[0]?.origin !== 'measured');
  // The first arm gives the run's finding, so it is the one with the most real episodes.
  const sequences = groups(episodes, armNameOf).sort(
    ([nameA, a], [nameB, b]) =>
      isMadeUp(a) - isMadeUp(b) || b.length - a.length || byCodePoint(nameA, nameB),
  );
  if (sequences.length > MAX_IMPORTED_ARMS)
    throw new InputError(`The logs name more than the limit of ${MAX_IMPORTED_ARMS} agents.`);

  const arms: ArmInfo[] = [];
  let planned = 0;
  for (const [name, sequence] of sequences) {
    await writeSequence(sequence, arms.length, planned, sink);
    arms.push({ name, agent: `${name}, replayed into the hierarchical memory`, driver: 'logged' });
    planned += sequence.length;
  }
  const id = `log-${hashOf(episodes).slice(0, 12)}`;
  const title = `${SCIENCES[world].title}, ${counted(planned, 'imported episode')}`;
  const tokens = sum(episodes, ({ totals }) => totals && totals.inputTokens + totals.outputTokens);
  await sink.run(importedRun({ study: 'memory', id, title, arms, planned }, tokens));
}

export const scienceLogReader: Reader<RunSink & PlaybookSink> = {
  recognises: isLoggedEpisode,
  together: true,
  async read(sources, sink) {
    const byHash = new Map<string, LoggedEpisode>();
    let records = 0;
    for (const { each } of sources) {
      await each((record) => {
        if (++records > MAX_EPISODES)
          throw new InputError(
            `One import may hold at most ${counted(MAX_EPISODES, 'such episode')}.`,
          );
        const episode = readEpisode(record);
        byHash.set(hashOf(episode), episode);
        const playbook = finalPlaybookOf(record, episode);
        if (playbook) sink.playbook(playbook);
      });
    }
    const inOrder = [...byHash]
      .sort(
        ([hashA, a], [hashB, b]) =>
          ascending(a.time, b.time) || byCodePoint(a.name, b.name) || byCodePoint(hashA, hashB),
      )
      .map(([, episode]) => episode);
    for (const [world, episodes] of group(inOrder, (episode) => episode.world))
      await writeRun(world, episodes, sink);

    const files = sources.length > 1 ? counted(sources.length, 'file') : (sources[0]?.name ?? '');
    const repeats =
      records > byHash.size
        ? `, and passed over ${counted(records - byHash.size, 'exact repeat')}`
        : '';
    sink.note(files, `Read ${counted(byHash.size, 'episode')}${repeats}.`);
    if (inOrder.filter(({ world }) => world === 'switch_light').length > 1)
      sink.note(
        files,
        'Their SwitchLight is wired anew each episode, so what a memory holds of the wiring does not carry over.',
      );
  },
};
