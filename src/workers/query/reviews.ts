/** The reviews of traces that are under way in this tab. */
import { InputError } from '../../engine/core/schema/errors';
import { check } from '../../engine/core/schema/zod';
import { StopController } from '../../engine/core/stop-controller';
import type { Keys, ModelSpec } from '../../engine/models/schema/model';
import { reviewOptions, type ReviewEnding } from '../../engine/studies/audit/schema/review';
import { lockOf, openChannel } from '../protocol';
import { playReview } from './audit-review';

export { estimateReview } from './audit-review';

const channel = openChannel();
/** By the set under review. */
const brakes = new Map<string, StopController>();
channel.listen((signal) => signal.type === 'stop' && brakes.get(signal.run)?.request(signal.halt));

export async function reviewerOf(input: unknown): Promise<ModelSpec> {
  return check(reviewOptions, input).model;
}

/** The lock keeps two tabs from paying for one review. */
export function reviewTraces(id: string, input: unknown, keys: Keys): Promise<ReviewEnding> {
  return navigator.locks.request(lockOf(id), { ifAvailable: true }, async (lock) => {
    if (!lock) throw new InputError('A model is reviewing these traces already.');
    const stopController = new StopController();
    brakes.set(id, stopController);
    const onChange = (): void => channel.send({ type: 'changed', run: id });
    return playReview(id, input, { keys, stopController, onChange }).finally(() =>
      brakes.delete(id),
    );
  });
}
