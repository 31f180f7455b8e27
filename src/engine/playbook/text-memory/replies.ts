/** What the reflector and the curator return. No shape drops what it cannot read, so that the model is asked again. */
import { isObject, type Json } from '../../core/schema/json';
import { z } from '../../core/schema/zod';
import { shapeOf, type ReplyShape } from '../../models/parsing';

const sentence = z.string().trim().min(1).max(2000);
const EDITS = [
  z.object({ op: z.literal('add'), section: z.string().trim().min(1).max(100), text: sentence }),
  z.object({ op: z.literal('update'), id: z.string(), text: sentence }),
  z.object({ op: z.literal('retire'), id: z.string() }),
] as const;
const verdict = z.object({
  op: z.literal('tag'),
  id: z.string(),
  tag: z.enum(['helpful', 'harmful', 'neutral']),
});
export type Change = z.infer<(typeof EDITS)[number] | typeof verdict>;

/** The list under that key, or the reply's only list, or the reply as one. */
function listIn(reply: unknown, key: string): Json[] | undefined {
  if (!isObject(reply)) return Array.isArray(reply) ? (reply as Json[]) : undefined;
  const [only, ...others] = Object.values(reply).filter(Array.isArray);
  return key in reply ? [reply[key] ?? []].flat() : others.length === 0 ? only : undefined;
}

export const INSIGHTS = shapeOf(z.object({ insights: z.array(sentence).max(50) }), (reply) => ({
  insights: listIn(reply, 'insights')
    ?.map((item) =>
      isObject(item)
        ? Object.values(item)
            .filter((one) => typeof one === 'string')
            .join(': ') || item
        : item,
    )
    .filter((item) => item !== ''),
}));

/** Official ACE writes `{"operations": [{"type": "ADD", "content": "…"}]}`. */
function nearChange(item: Json): unknown {
  if (!isObject(item)) return item;
  return {
    op: String(item.op ?? item.type ?? item.action)
      .toLowerCase()
      .replace(/^(?:delete|remove)$/, 'retire'),
    id: item.id ?? item.bullet_id,
    section: item.section ?? 'facts',
    text: item.text ?? item.content,
    tag: item.tag,
  };
}

export function changesReply(isTagging: boolean): ReplyShape<{ changes: Change[] }> {
  const change = z.discriminatedUnion('op', isTagging ? [...EDITS, verdict] : EDITS);
  return shapeOf(z.object({ changes: z.array(change).max(50) }), (reply) => ({
    changes: listIn(reply, 'changes')?.map(nearChange),
  }));
}
