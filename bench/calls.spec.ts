import { setTimeout as wait } from 'node:timers/promises';
import { sum } from 'd3';
import { expect, labOf, test } from '../e2e/fixtures';
import { scriptedReply, startModelServer } from '../test/model-server';
import { listenSecurely } from './http2';
import { median, show, storedBytes } from './measure';
import { profiled } from './profile';
import { launchUnwatched } from './unwatched';

const [DELAY_MS, LANES, EPISODES] = [200, 32, 64];

/** Answers every call after the delay, of which the scripted player's own thinking is part. */
async function startSlowModel() {
  const model = await startModelServer(listenSecurely);
  const times = [];
  model.handle = async (call) => {
    times.push(performance.now());
    const due = wait(DELAY_MS);
    const reply = scriptedReply(call);
    await due;
    call.reply(reply);
  };
  return {
    model,
    spec: model.spec({ sc: [20], dd: [2], episodes: EPISODES, concurrency: LANES }),
    async untilQuiet() {
      while (times.length === 0 || performance.now() - times.at(-1) < 2000) await wait(500);
    },
    /** The last episodes leave lanes empty, which no harness could fill. */
    percentOfIdeal() {
      const steady = times.slice(LANES, Math.floor(0.6 * times.length));
      const rate = (steady.length - 1) / (steady.at(-1) - steady[0]);
      return Math.round((100 * rate * DELAY_MS) / LANES);
    },
  };
}

test('a model at 200 ms a call, 32 in flight over HTTP/2', async ({ app }, testInfo) => {
  const [rates, shrinkings] = [[], []];
  while (rates.length < 5) {
    const { model, spec, untilQuiet, percentOfIdeal } = await startSlowModel();
    const browser = await launchUnwatched(app.url, testInfo.outputPath(`profile${rates.length}`));
    try {
      const id = await browser.visit((page) => labOf(page).start(spec));
      await untilQuiet();
      rates.push(percentOfIdeal());
      const raw = sum(model.calls, ({ system, user, text }) =>
        Buffer.byteLength(system + user + text),
      );
      await browser.visit(async (page) => {
        expect((await labOf(page).report(id)).arms[0].successes).toBe(EPISODES);
        shrinkings.push(raw / (await storedBytes(page)));
      });
    } finally {
      browser.close();
      model.close();
    }
  }
  show(
    'calls while every lane has work',
    `${median(rates)}% of the ideal rate, the median of ${rates.join(', ')}`,
    '90%',
  );
  show('stored size', `1/${median(shrinkings).toFixed(1)} of the prompts and replies`, 'a tenth');
});

test.describe(() => {
  test.use({ ignoreHTTPSErrors: true });

  test('that run with a debugger attached', async ({ page, lab }) => {
    const { model, spec, percentOfIdeal } = await startSlowModel();
    await profiled(page, () => lab.finish(spec));
    model.close();
    show('calls while every lane has work', `${percentOfIdeal()}% of the ideal rate`);
  });
});
