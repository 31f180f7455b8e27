/** What each call must return. `salvage` accepts a reply that is off in form but clear in meaning. */
import type { Estimates } from '../../../core/schema/entry';
import { isObject } from '../../../core/schema/json';
import { z } from '../../../core/schema/zod';
import { shapeOf, type ReplyShape } from '../../../models/parsing';
import { parameterOf, type ScienceId } from '../../../playbook/schema/parameters';
import { SCIENCES, type ScienceAnswer, type ScienceQuestion } from '../schema/science';
import { answerFields } from '../worlds/scoring';
import type { RemarkKey } from './prompts';

export interface Remarks {
  /** The reply's sentence under either key, by the name that events store it under. */
  thought?: string;
  cited?: string[];
}

const citations = { cited: z.array(z.string()).optional() };

/** "78.8%" is 0.788 and "60 °C" is 60. Text with no number, or with two, stays as it is. */
function numberFrom(value: unknown): unknown {
  const [, digits, unit] =
    (typeof value === 'string' && /^\D*?(-?\d*\.?\d+)(\D*)$/.exec(value)) || [];
  return digits ? Number(digits) / (unit?.includes('%') ? 100 : 1) : value;
}

/** A sentence under the key that was not asked for stands in for a missing one. */
function withRemarkAt(key: RemarkKey, reply: unknown): unknown {
  if (!isObject(reply) || reply[key] !== undefined) return reply;
  const other = reply[key === 'thought' ? 'explanation' : 'thought'];
  return typeof other === 'string' ? { ...reply, [key]: other } : reply;
}

/** Remarks of the wrong type are dropped, and numbers are read out of text. */
function loosened(reply: unknown, key: RemarkKey): unknown {
  if (!isObject(reply)) return reply;
  const { [key]: said, cited, action, ...numbers } = reply;
  return {
    ...Object.fromEntries(
      Object.entries(numbers).map(([name, value]) => [name, numberFrom(value)]),
    ),
    action,
    [key]: typeof said === 'string' ? said : undefined,
    cited: [cited].flat().filter((id) => typeof id === 'string'),
  };
}

/** The remark comes first, so that a model that must keep to the order explains before it decides. */
function withRemarks<T>(
  fields: z.ZodRawShape,
  key: RemarkKey,
  isCiting: boolean,
): ReplyShape<Remarks & T> {
  const asked: z.ZodType<Record<string, unknown>> = z.object({
    [key]: z.string().optional(),
    ...fields,
    ...(isCiting && citations),
  });
  const shape = shapeOf(asked, (reply) => loosened(reply, key));
  // The complaint about a bad reply is part of the next request, so it must name the key as asked.
  const reading = (schema: typeof asked): z.ZodType<Remarks & T> =>
    z
      .preprocess((reply) => withRemarkAt(key, reply), schema)
      .transform(({ [key]: thought, ...rest }) => ({ thought, ...rest }) as Remarks & T);
  return {
    exact: reading(shape.exact),
    salvage: reading(shape.salvage),
    get jsonSchema() {
      return shape.jsonSchema;
    },
  };
}

export function actReply(
  key: RemarkKey,
  isCiting: boolean,
): ReplyShape<Remarks & { action: string }> {
  return withRemarks({ action: z.string() }, key, isCiting);
}

export function answerReply(
  question: ScienceQuestion,
  key: RemarkKey,
  isCiting: boolean,
): ReplyShape<Remarks & ScienceAnswer> {
  return withRemarks(answerFields(question), key, isCiting);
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
