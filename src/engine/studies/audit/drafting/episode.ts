/** One draft, and the repair of its faulty rules. */
import type { Agent, Emit } from '../../../core/contracts';
import { RULE_LIMITS } from '../../../gate/schema/rules';
import type { Asker } from '../../../models/asker';
import type { PreparedEpisode } from '../../../run/study';
import { totalEpisode } from '../../../run/totals';
import { answerIn, callInRound, isUnreadable, oneAnswerWorld, UNREADABLE } from '../one-answer';
import {
  draftedRules,
  type DraftedRule,
  type DraftingBrief,
  type DraftingSummary,
} from '../schema/drafting';
import { checked, timeOf, withOwnIds } from './checks';
import { promptFor, SHAPE, SYSTEM } from './prompts';

export const MOST_REPAIRS = 2;
const OUTPUT_CAP = 8192;

export const isFaulty = ({ faults }: DraftedRule): boolean => faults.length > 0;

function drafter(brief: DraftingBrief, asker: Asker, unreadRounds: number): Agent {
  const question = { step: 0, defaultCap: OUTPUT_CAP };
  return {
    async turn() {
      const first = await asker.forJson(
        { ...question, call: callInRound('draft', unreadRounds), prompt: promptFor(brief) },
        SHAPE,
      );
      if ('stop' in first) return first;
      if (!first.value) return { stop: UNREADABLE };

      let rules = withOwnIds(first.value.rules.slice(0, RULE_LIMITS.rules)).map((rule) =>
        checked(rule, brief, false),
      );
      for (let round = 1; round <= MOST_REPAIRS && rules.some(isFaulty); round++) {
        const prompt = promptFor(brief, rules.filter(isFaulty));
        const repair = await asker.forJson({ ...question, call: `repair/${round}`, prompt }, SHAPE);
        if ('stop' in repair) return repair;
        const mended = repair.value?.rules;
        if (!mended) break;
        rules = rules.map((rule) => {
          const again = isFaulty(rule) && mended.find(({ id }) => id === rule.id);
          return again ? checked(again, brief, true) : rule;
        });
      }
      return { action: { tool: 'draft', args: { now: timeOf(first.value.now), rules } } };
    },
  };
}

export function prepareEpisode(
  brief: DraftingBrief,
  unreadRounds: number,
  asker: Asker,
  emit: Emit,
): PreparedEpisode<DraftingSummary> {
  const world = oneAnswerWorld(SYSTEM, `The system prompt and tools of ${brief.title}`);
  return {
    setup: { world, agent: drafter(brief, asker, unreadRounds), maxSteps: 1, emit },
    summarise(events) {
      const totals = totalEpisode(events);
      return {
        id: 0,
        arm: 0,
        ...totals,
        task: { traces: brief.traces },
        draft: draftedRules.nullable().parse(answerIn(events)),
        unreadRounds: unreadRounds + Number(isUnreadable(totals.outcome)),
      };
    },
  };
}
