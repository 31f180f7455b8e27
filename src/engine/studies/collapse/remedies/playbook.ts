/** Lessons that a model writes after practice episodes, and is given in the measured ones. */
import type { Briefing, Emit, Memory } from '../../../core/contracts';
import { hashOf } from '../../../core/hash';
import type { Entry } from '../../../core/schema/entry';
import { actionText, type EpisodeEvent } from '../../../core/schema/events';
import type { Outcome } from '../../../core/schema/outcome';
import { z } from '../../../core/schema/zod';
import { promptOf, type Asker } from '../../../models/asker';
import { shapeOf } from '../../../models/parsing';
import { Numbering } from '../../../playbook/numbering';
import { renderPlaybook } from '../../../playbook/render';
import { isSameText } from '../../../playbook/similarity';

const CAP_TOKENS = 1000;
const LESSONS_EACH_EPISODE = 3;
const LESSON_CHARACTERS = 120;
const JOB = `Look back on this episode. Write up to three short lessons that would help on other tasks of this kind, whose ids and values all differ, and that your playbook does not hold yet. Reply with one JSON object whose key "lessons" holds a list of sentences.`;
export const LESSONS_PROMPT_HASH = hashOf(JOB);
const LESSONS = shapeOf(z.object({ lessons: z.array(z.string().trim().min(1).max(2000)).max(50) }));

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

function newEntries(lessons: string[], held: Entry[], episode: number): Entry[] {
  const numbering = new Numbering(held.map(({ id }) => id));
  const added: Entry[] = [];
  for (const text of lessons.slice(0, LESSONS_EACH_EPISODE)) {
    if ([...held, ...added].some((entry) => isSameText(text, entry.text))) continue;
    const id = numbering.next('lesson');
    added.push({
      id,
      section: 'lessons',
      text,
      origin: 'reflected',
      helpful: 0,
      harmful: 0,
      from: { episode },
    });
  }
  return added;
}

/** For a forecast: as long a text as a playbook gives, if each practice episode adds all the lessons that it may. */
export function samplePlaybookText(practice: number): string {
  const entries = Array.from({ length: practice * LESSONS_EACH_EPISODE }, (_, index) =>
    newEntries(['x'.repeat(LESSON_CHARACTERS)], [], index),
  );
  return renderPlaybook(entries.flat(), { world: null, cap: CAP_TOKENS }).text;
}

/** Without `practice` the playbook is frozen. */
export function playbookMemory(held: Entry[], emit: Emit, practice?: Practice): Memory {
  const rendered = renderPlaybook(held, { world: null, cap: CAP_TOKENS });
  return {
    recall() {
      emit({ type: 'recall', recollection: { ...rendered, estimates: {} } });
      return rendered.text;
    },
    async reflect(outcome) {
      if (!practice) return undefined;
      const { asker, briefing, events, episode } = practice;
      const log = logOf(events, outcome);
      const prompt = promptOf(briefing.rules, {
        Briefing: briefing.facts,
        'Your playbook': rendered.text,
        'This episode': log.join('\n'),
        'Your job': JOB,
      });
      const reply = await asker.forJson({ step: log.length - 1, call: 'reflect', prompt }, LESSONS);
      if ('stop' in reply) return reply;
      const deltas = newEntries(reply.value?.lessons ?? [], held, episode).map((entry) => ({
        op: 'add' as const,
        entry,
      }));
      emit({ type: 'reflect', lesson: { observed: {}, held: {}, deltas } });
      return undefined;
    },
  };
}
