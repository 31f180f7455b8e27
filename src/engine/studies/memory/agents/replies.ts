/** What each call must return. `salvage` accepts a reply that is off in form but clear in meaning. */
import type { Estimates } from '../../../core/schema/entry';
import { isObject } from '../../../core/schema/json';
import { z } from '../../../core/schema/zod';
import { shapeOf, type ReplyShape } from '../../../models/parsing';
import { parameterOf, type ScienceId } from '../../../playbook/schema/parameters';
import { SCIENCES, type ScienceAnswer, type ScienceQuestion } from '../schema/science';
import { answerFields } from '../worlds/scoring';

export interface Remarks {
  thought?: string;
  cited?: string[];
}

const thought = z.string().optional();
const citations = { cited: z.array(z.string()).optional() };

/** "78.8%" is 0.788 and "60 °C" is 60. Text with no number, or with two, stays as it is. */
function numberFrom(value: unknown): unknown {
  const [, digits, unit] =
    (typeof value === 'string' && /^\D*?(-?\d*\.?\d+)(\D*)$/.exec(value)) || [];
  return digits ? Number(digits) / (unit?.includes('%') ? 100 : 1) : value;
}

/** Remarks of the wrong type are dropped, and numbers are read out of text. */
function loosened(reply: unknown): unknown {
  if (!isObject(reply)) return reply;
  const { thought: said, cited, action, ...numbers } = reply;
  return {
    ...Object.fromEntries(
      Object.entries(numbers).map(([name, value]) => [name, numberFrom(value)]),
    ),
    action,
    thought: typeof said === 'string' ? said : undefined,
    cited: [cited].flat().filter((id) => typeof id === 'string'),
  };
}

/** The thought comes first, so that a model that must keep to the order thinks before it decides. */
function withRemarks<T>(fields: z.ZodRawShape, isCiting: boolean): ReplyShape<Remarks & T> {
  const reply: z.ZodType = z.object({ thought, ...fields, ...(isCiting && citations) });
  return shapeOf(reply as z.ZodType<Remarks & T>, loosened);
}

export function actReply(isCiting: boolean): ReplyShape<Remarks & { action: string }> {
  return withRemarks({ action: z.string() }, isCiting);
}

export function answerReply(
  question: ScienceQuestion,
  isCiting: boolean,
): ReplyShape<Remarks & ScienceAnswer> {
  return withRemarks(answerFields(question), isCiting);
}

export function priorsReply(world: ScienceId): ReplyShape<{ priors: Estimates }> {
  const fields = Object.keys(SCIENCES[world].parameters).map((name) => {
    const [low, high] = parameterOf(world, name).range;
    return [
      name,
      z.object({ mean: z.number().min(low).max(high), sd: z.number().positive() }),
    ] as const;
  });
  return shapeOf(z.object({ priors: z.object(Object.fromEntries(fields)) }), (priors) => ({
    priors,
  }));
}
