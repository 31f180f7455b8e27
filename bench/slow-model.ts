import { setTimeout as wait } from 'node:timers/promises';
import { scriptedReply, startModelServer } from '../test/model-server';

export const DELAY_MS = 200;

/** Answers every call after the delay, of which the scripted player's own thinking is part. */
export async function startSlowModel(lanes, { serve = undefined, replyTo = scriptedReply } = {}) {
  const model = await startModelServer(serve);
  const times = [];
  model.handle = async (call) => {
    times.push(performance.now());
    const due = wait(DELAY_MS);
    const reply = replyTo(call);
    await due;
    call.reply(reply);
  };
  return {
    model,
    async untilQuiet() {
      while (times.length === 0 || performance.now() - times.at(-1) < 2000) await wait(500);
    },
    /** The last episodes leave lanes empty, which no harness could fill. */
    percentOfIdeal() {
      const steady = times.slice(lanes, Math.floor(0.6 * times.length));
      const rate = (steady.length - 1) / (steady.at(-1) - steady[0]);
      return Math.round((100 * rate * DELAY_MS) / lanes);
    },
  };
}
