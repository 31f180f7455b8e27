/** Offline consolidation: a playbook's observations give way to the rules that they bear out. */
import { isUnobserved, type Entry } from '../../../core/schema/entry';
import { InputError } from '../../../core/schema/errors';
import { foldSteps } from '../../../core/schema/steps';
import { tokensIn } from '../../../models/tokens';
import { Combination, countedOnce, observationText, weightOf } from '../../../playbook/estimates';
import { Numbering } from '../../../playbook/numbering';
import { renderPlaybook } from '../../../playbook/render';
import type { ScienceId } from '../../../playbook/schema/parameters';
import type { Playbook } from '../../../playbook/schema/playbook';
import { episodeLog } from '../agents/prompts';
import { learnedPlaybook, type PlayedSequence } from '../learned';
import { splitObservations } from '../memories/observations';
import { PlaybookMemory } from '../memories/playbook';
import type { Consolidation } from '../schema/offline';
import type { ScienceView } from '../schema/science';
import { beliefOf, dream, type Belief } from './dreams';
import { entryOf, isReading, rulesFrom, type Candidate } from './rules';

export function beliefIn({ world, entries, setting }: Playbook): Belief | undefined {
  return world ? beliefOf(world, new Combination('mean', entries).estimates(), setting) : undefined;
}

/** A memory that keeps no observations has its episodes' readings filed as a playbook would file them. */
export function playbookWithReadings(sequence: PlayedSequence): Playbook {
  const playbook = learnedPlaybook(sequence);
  const { run, arm, episodes } = sequence;
  const belief = beliefIn(playbook);
  if (!belief || run.spec?.arms[arm]?.memory.kind === 'playbook') return playbook;

  const { world, method } = belief;
  const start = playbook.entries.filter(({ id }) => !id.startsWith('held-'));
  const memory = new PlaybookMemory(world, {
    observe: (trials) => splitObservations(trials, world, method),
    combine: 'mean',
    start,
  });
  const filed = episodes.flatMap(({ summary: { id: episode, task, score }, events }) => {
    if (task.world !== world || !events.some(({ type }) => type === 'reflect')) return [];
    const { trials } = foldSteps(events).at(-1)?.observation.state as ScienceView;
    const { deltas } = memory.absorb({
      episode,
      position: task.position,
      trials,
      score,
      advice: [],
    });
    const origin = task.seed === null && isUnobserved(task.origin) ? task.origin : 'measured';
    return deltas.flatMap((delta): Entry[] =>
      delta.op === 'add' ? [{ ...delta.entry, origin, from: { run: run.id, episode } }] : [],
    );
  });
  return { ...playbook, entries: [...start, ...filed] };
}

/** A reading keeps whatever no rule stands for, and goes if nothing is left or it never counted. */
function withRules(entries: Entry[], kept: Candidate[], world: ScienceId): Entry[] {
  const covered = kept.map(({ parameter, sources }) => ({ parameter, sources: new Set(sources) }));
  const remaining = entries.flatMap((entry): Entry[] => {
    if (!isReading(entry)) return [entry];
    const all = Object.entries(entry.estimates ?? {});
    const left = all.filter(
      ([name]) =>
        !covered.some(({ parameter, sources }) => parameter === name && sources.has(entry)),
    );
    if (left.length === 0 || weightOf(entry) === 0) return [];
    const estimates = Object.fromEntries(left);
    return [
      left.length === all.length
        ? entry
        : { ...entry, estimates, text: observationText(estimates, world) },
    ];
  });
  const numbering = new Numbering(entries.map(({ id }) => id));
  return [...remaining, ...kept.map((rule) => entryOf(rule, numbering.next('rule'), world))];
}

/** With no rule to keep, the playbook stays as it is. */
export function consolidate(playbook: Playbook): { content: Playbook; steps: Consolidation } {
  const belief = beliefIn(playbook);
  if (!belief || Object.keys(belief.estimates).length === 0) {
    throw new InputError(
      'This playbook holds no estimates of a world, so there is nothing to dream from or to test a rule on.',
    );
  }
  const { world } = belief;
  const before = playbook.entries;
  const distinct = countedOnce(before);
  const { rules, contradictions } = rulesFrom(distinct, world);
  const kept = rules.filter(({ status }) => status === 'kept');
  const after = kept.length > 0 ? withRules(distinct, kept, world) : before;
  const tokensOf = (entries: Entry[]): number =>
    tokensIn(renderPlaybook(entries, { world, cap: Infinity }).text);
  return {
    content: { ...playbook, entries: after },
    steps: {
      dreams: dream(belief).map(({ id, parameters, views }) => ({
        id,
        origin: 'synthetic',
        parameters,
        log: views.slice(0, 1).map(episodeLog).join(),
      })),
      rules: rules.map(({ sources, weight, ...rule }) => rule),
      contradictions,
      tokens: { before: tokensOf(before), after: tokensOf(after) },
      entries: { before: before.length, after: after.length },
    },
  };
}
