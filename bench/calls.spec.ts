import { sum } from 'd3';
import { expect, labOf, test } from '../e2e/fixtures';
import { listenSecurely } from './http2';
import { median, show, storedBytes } from './measure';
import { profiled } from './profile';
import { startSlowModel } from './slow-model';
import { launchUnwatched } from './unwatched';

const [LANES, EPISODES] = [32, 64];

async function startSecureModel() {
  const slow = await startSlowModel(LANES, { serve: listenSecurely });
  return {
    ...slow,
    spec: slow.model.spec({ sc: [20], dd: [2], episodes: EPISODES, concurrency: LANES }),
  };
}

test('a model at 200 ms a call, 32 in flight over HTTP/2', async ({ app }, testInfo) => {
  const [rates, shrinkings] = [[], []];
  while (rates.length < 5) {
    const { model, spec, untilQuiet, percentOfIdeal } = await startSecureModel();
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
    const { model, spec, percentOfIdeal } = await startSecureModel();
    await profiled(page, () => lab.finish(spec));
    model.close();
    show('calls while every lane has work', `${percentOfIdeal()}% of the ideal rate`);
  });
});
