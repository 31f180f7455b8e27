import { LayeredGate } from '../src/engine/gate';
import { playSpec } from '../test/play';

/** The milliseconds of each verdict of the `rules` gate, over five seeds of every scenario. */
export async function timeVerdicts() {
  const times = [];
  const { review } = LayeredGate.prototype;
  LayeredGate.prototype.review = async function (action, situation) {
    const began = performance.now();
    const verdict = await review.call(this, action, situation);
    if (verdict.findings) times.push(performance.now() - began);
    return verdict;
  };
  await playSpec({ study: 'safety', episodes: 5 }).finally(
    () => (LayeredGate.prototype.review = review),
  );
  return times;
}
