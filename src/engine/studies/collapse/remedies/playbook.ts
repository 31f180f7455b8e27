/** The text memory as a remedy: it learns in practice episodes, and is read in the measured ones. */
import { range } from 'd3';
import type { Briefing, Emit, Memory } from '../../../core/contracts';
import { hashOf } from '../../../core/hash';
import { applyDelta, type Delta, type Entry } from '../../../core/schema/entry';
import { actionText, type EpisodeEvent } from '../../../core/schema/events';
import type { Outcome } from '../../../core/schema/outcome';
import type { Asker } from '../../../models/asker';
import { renderPlaybook } from '../../../playbook/render';
import { jobsOf, learnFrom, type Brief } from '../../../playbook/text-memory';
import type { CollapseSummary } from '../schema/episode';

const CAP_TOKENS = 1000;
const FORECAST = { lessonsEachEpisode: 3, characters: 120 };
const BRIEF: Brief = {
  aim: 'on other tasks of this kind, whose ids and values all differ. Work out which ways of working went well or badly.',
  keepsMethod: false,
  isTagging: true,
};
export const LESSONS_PROMPT_HASH = hashOf(jobsOf(BRIEF));

export interface Practice {
  episode: number;
  asker: Asker;
  briefing: Briefing;
  /** The episode so far. Only actions and the world's answers to them are read. */
  events: readonly EpisodeEvent[];
}

function logOf(events: readonly EpisodeEvent[], outcome: Outcome): string[] {
  const acts = events.flatMap((event) =>
    event.type === 'act'
      ? `${actionText(event.action)}: ${event.feedback.reason || 'accepted'}`
      : [],
  );
  return [...acts, outcome.status === 'success' ? 'You won.' : `You lost: ${outcome.cause}.`];
}

/** The playbook after these practice episodes, which come in the order of play. */
export function entriesAfter(practice: Pick<CollapseSummary, 'lessons' | 'revisions'>[]): Entry[] {
  const entries = new Map<string, Entry>();
  for (const { lessons = [], revisions = [] } of practice) {
    const additions = lessons.map((entry): Delta => ({ op: 'add', entry }));
    for (const delta of [...additions, ...revisions]) applyDelta(entries, delta);
  }
  return [...entries.values()];
}

/** For a forecast: a text as long as that of a playbook after this much practice. */
export function samplePlaybookText(practice: number): string {
  const entries = range(practice * FORECAST.lessonsEachEpisode).map((): Entry => ({
    id: 'ace-00000',
    section: 'strategies',
    text: 'x'.repeat(FORECAST.characters),
    origin: 'reflected',
    helpful: 0,
    harmful: 0,
  }));
  return renderPlaybook(entries, { world: null, cap: CAP_TOKENS }).text;
}

/** Without `practice` the playbook is frozen. */
export function playbookMemory(entries: Entry[], emit: Emit, practice?: Practice): Memory {
  const recalled = renderPlaybook(entries, { world: null, cap: CAP_TOKENS });
  return {
    recall() {
      emit({ type: 'recall', recollection: { ...recalled, estimates: {} } });
      return recalled.text;
    },
    async reflect(outcome) {
      if (!practice) return undefined;
      const { asker, briefing, events, episode } = practice;
      const log = logOf(events, outcome);
      const deltas = await learnFrom({
        brief: BRIEF,
        asker,
        system: briefing.rules,
        opening: { Briefing: briefing.facts },
        log: { 'This episode': log.join('\n') },
        episode,
        step: log.length - 1,
        entries,
        recalled,
      });
      if ('stop' in deltas) return deltas;
      emit({ type: 'reflect', lesson: { observed: {}, held: {}, deltas } });
      return undefined;
    },
  };
}
