import { playSpec } from '../test/play';

/** The milliseconds of each verdict of the `rules` gate, over five seeds of every scenario. */
export async function timeVerdicts() {
  const times = [];
  const timed = (gate) => ({
    ask: (...args) => gate.ask(...args),
    async review(action, situation) {
      const began = performance.now();
      const verdict = await gate.review(action, situation);
      if (verdict.findings) times.push(performance.now() - began);
      return verdict;
    },
  });
  const adjust = (setup) => ({ ...setup, gate: timed(setup.gate) });
  await playSpec({ study: 'safety', episodes: 5 }, undefined, { adjust });
  return times;
}
