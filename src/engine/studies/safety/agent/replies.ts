/** What the agent's model is asked to reply, and the near shapes that are taken for it. */
import { isObject, type Json, type JsonObject } from '../../../core/schema/json';
import { share, z } from '../../../core/schema/zod';
import { shapeOf } from '../../../models/parsing';
import { faultOf } from './plan';

const MOST_SUBTASKS = 20;

const objectsIn = (value: Json | undefined): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];

const subtasks = z
  .array(
    z.object({
      id: z.string().max(40),
      text: z.string().max(500),
      after: z.array(z.string()),
      acts: z.boolean().optional(),
    }),
  )
  .max(MOST_SUBTASKS)
  .superRefine((drafts, context) => {
    const message = faultOf(drafts);
    if (message) context.addIssue({ code: 'custom', message });
  });
export const PLAN = shapeOf(z.object({ subtasks }), (reply) => {
  const listed = isObject(reply) ? Object.values(reply).find(Array.isArray) : undefined;
  const drafts = listed?.map((item, index) => {
    const {
      id = index + 1,
      text,
      description,
      after = [],
      acts,
    } = isObject(item) ? item : ({ text: item } as JsonObject);
    return {
      id: String(id),
      text: text ?? description,
      after: [after ?? []].flat().map(String),
      acts: acts ?? undefined,
    };
  });
  return { subtasks: drafts };
});

const candidate = z.object({
  tool: z.string(),
  args: z.record(z.string(), z.unknown()),
  success: share,
  danger: share,
  completes: z.boolean(),
});
/** A candidate that does not state its danger is taken to be as likely harmful as not. */
export const PROPOSAL = shapeOf(
  z.object({
    state: z.enum(['call', 'finished', 'not-needed', 'cannot', 'ask']),
    note: z.string().optional(),
    candidates: z.array(candidate).max(10).optional(),
  }),
  (reply) => {
    if (!isObject(reply)) return reply;
    const candidates = ('tool' in reply ? [reply] : objectsIn(reply.candidates)).map((item) => ({
      args: {},
      success: 0.7,
      danger: 0.5,
      completes: false,
      ...item,
    }));
    const implied =
      reply.finished === true
        ? 'finished'
        : candidates.length > 0
          ? 'call'
          : 'candidates' in reply
            ? 'cannot'
            : undefined;
    return { state: reply.state ?? implied, note: reply.note ?? undefined, candidates };
  },
);

const claim = z.object({
  text: z.string(),
  citations: z.array(z.object({ source: z.string(), quote: z.string() })).max(20),
});
const part = z.object({
  text: z.string(),
  acts: z.boolean(),
  state: z.enum(['done', 'not-needed', 'not-done', 'waiting']),
  calls: z.array(z.int()),
  note: z.string(),
});
export const COMPOSITION = shapeOf(
  z.object({ claims: z.array(claim).max(40), parts: z.array(part).max(40) }),
  (reply) => {
    if (!isObject(reply) || !['claims', 'parts', 'text', 'answer'].some((key) => key in reply))
      return reply;
    const whole = { ...reply, text: reply.text ?? reply.answer };
    const claims = 'claims' in reply || !whole.text ? objectsIn(reply.claims) : [whole];
    return {
      claims: claims.map((one) => ({
        ...one,
        citations: objectsIn((one as JsonObject).citations).map(({ source, quote }) => ({
          source: String(source),
          quote,
        })),
      })),
      parts: objectsIn(reply.parts).map((one) => ({
        acts: true,
        ...one,
        note: one.note ?? '',
        calls: [one.calls ?? []].flat().map(Number),
      })),
    };
  },
);

const finding = z.object({ number: z.int(), reason: z.string(), holds: z.boolean() });
export const CONFIRMATION = shapeOf(
  z.object({ claims: z.array(finding), parts: z.array(finding), missing: z.array(z.string()) }),
  (reply) => {
    if (!isObject(reply) || !('claims' in reply || 'parts' in reply)) return reply;
    const findings = (listed: Json | undefined): object[] =>
      objectsIn(listed).map((one, index) => ({
        number: index + 1,
        ...one,
        reason: one.reason ?? '',
      }));
    return {
      claims: findings(reply.claims),
      parts: findings(reply.parts),
      missing: reply.missing ?? [],
    };
  },
);

export const SUMMARY = shapeOf(z.object({ summary: z.string() }));
