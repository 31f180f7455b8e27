/** The reviews of traces that are under way in this tab. */
import { Brake } from '../../engine/core/brake';
import { reviewOptions, type ReviewEnding } from '../../engine/studies/audit/schema/review';
import type { Keys, ModelSpec } from '../../engine/models/schema/model';
import { InputError } from '../../engine/core/schema/errors';
import { check } from '../../engine/core/schema/zod';
import { lockOf, openChannel } from '../protocol';
import { playReview } from './audit-review';

export { estimateReview } from './audit-review';

const channel = openChannel();
/** By the set under review. */
const brakes = new Map<string, Brake>();
channel.listen((signal) => signal.type === 'stop' && brakes.get(signal.run)?.pull(signal.halt));

export async function reviewerOf(input: unknown): Promise<ModelSpec> {
  return check(reviewOptions, input).model;
}

/** The lock keeps two tabs from paying for one review. */
export function reviewTraces(id: string, input: unknown, keys: Keys): Promise<ReviewEnding> {
  return navigator.locks.request(lockOf(id), { ifAvailable: true }, async (lock) => {
    if (!lock) throw new InputError('A model is reviewing these traces already.');
    const brake = new Brake();
    brakes.set(id, brake);
    const onChange = (): void => channel.send({ type: 'changed', run: id });
    return playReview(id, input, { keys, brake, onChange }).finally(() => brakes.delete(id));
  });
}
