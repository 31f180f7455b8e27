import type { Agent, Emit } from '../../../core/contracts';
import { canonicalJson } from '../../../core/schema/json';
import type { Asker } from '../../../models/asker';
import type { PreparedEpisode } from '../../../run/study';
import { totalEpisode } from '../../../run/totals';
import { answerIn, callInRound, isUnreadable, oneAnswerWorld, UNREADABLE } from '../one-answer';
import type { ReviewSpec, ReviewSummary, Subject } from '../schema/review';
import { firstMistake } from './first-mistake';
import { lessons } from './lessons';
import { stepAt, type Asking, type Question } from './question';
import { rightObject } from './right-object';

const QUESTIONS: Record<Subject, Question> = {
  writes: rightObject,
  failures: firstMistake,
  lessons,
};

/** A review with no spec is one of an earlier release, which asked only about writes. */
export function subjectOf(spec: Pick<ReviewSpec, 'about'> | null): Subject {
  return spec?.about ?? 'writes';
}

export function questionOf(spec: Pick<ReviewSpec, 'about'> | null): Question {
  return QUESTIONS[subjectOf(spec)];
}

export function prepareEpisode(
  question: Question,
  { unreadRounds, ...asking }: Asking & { unreadRounds: number },
  asker: Asker,
  emit: Emit,
): PreparedEpisode<ReviewSummary> {
  const { id, trace, place } = asking;
  const { message } = place;
  const named = place.findings === undefined ? trace.messages[message] : undefined;
  const write = named?.role === 'call' ? named : undefined;
  const agent: Agent = {
    async turn() {
      const answer = await question.ask(asker, callInRound(question.call, unreadRounds), asking);
      if ('stop' in answer) return answer;
      return answer.value
        ? { action: { tool: 'judge', args: answer.value } }
        : { stop: UNREADABLE };
    },
  };
  const world = oneAnswerWorld(
    question.prompt(trace, place).system,
    write ? `${write.tool} ${canonicalJson(write.args)}` : trace.name,
  );
  return {
    setup: { world, agent, maxSteps: 1, emit },
    summarise(events) {
      const [totals, answer] = [totalEpisode(events), answerIn(events)];
      return {
        id,
        arm: 0,
        ...totals,
        task: {
          trace: place.trace,
          name: trace.name,
          message,
          step: stepAt(trace, message),
          tool: write?.tool ?? '',
        },
        opinion: null,
        ...(answer && question.read(answer)),
        unreadRounds: unreadRounds + Number(isUnreadable(totals.outcome)),
      };
    },
  };
}
