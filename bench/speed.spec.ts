import { setTimeout as wait } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { sum } from 'd3';
import { expect, test, wipe } from '../e2e/fixtures';
import { scriptedReply, startModelServer } from '../test/model-server';
import { listenSecurely } from './http2';
import { median, megabytesDuring, seconds, show, storedBytes, watchLongTasks } from './measure';
import { profiled } from './profile';

const HEAVY = { sc: [40], dd: [6], arms: [{ agent: { kind: 'oracle' } }] };
const whole = (value) => Math.round(value).toLocaleString('en');

test('oracle steps, and ten times as many', async ({ page, app, lab, browser }) => {
  const measured = [];
  for (const episodes of [500, 5000]) {
    await wipe(page, app);
    let id, sizes;
    const play = async () => (id = await lab.finish({ ...HEAVY, episodes }));
    const time = await profiled(page, () =>
      seconds(async () => (sizes = await megabytesDuring(browser, play))),
    );
    measured.push({ time, sizes, steps: sum(await lab.episodes(id), ({ steps }) => steps) });
  }
  const [few, many] = measured;
  show('oracle steps scored and stored', `${whole(many.steps / many.time)} a second`, '7,000');
  show('stored for each', `${whole((await storedBytes(page)) / many.steps)} bytes`, '500');
  show('ten times the episodes', `${(many.time / few.time).toFixed(1)}× the time`, 'at most 12×');
  show('peak memory in each fifth of the longer run', `${many.sizes.join(', ')} MB`, 'flat');
});

test.describe(() => {
  test.use({ ignoreHTTPSErrors: true });

  test('a model at 200 ms a call, 32 in flight over HTTP/2', async ({ page, lab }) => {
    const [delay, concurrency] = [200, 32];
    const model = await startModelServer(listenSecurely);
    const times = [];
    model.handle = async (call) => {
      times.push(performance.now());
      const due = wait(delay);
      // The scripted player's own thinking is part of the model's 200 ms.
      const reply = scriptedReply(call);
      await due;
      call.reply(reply);
    };
    const id = await profiled(page, () =>
      lab.finish(model.spec({ sc: [20], dd: [2], episodes: 64, concurrency })),
    );
    model.close();
    expect((await lab.report(id)).arms[0].successes).toBe(64);

    // The last episodes leave lanes empty, which no harness could fill.
    const steady = times.slice(concurrency, Math.floor(0.6 * times.length));
    const rate = (steady.length - 1) / (steady.at(-1) - steady[0]);
    show(
      'calls while every lane has work',
      `${whole((100 * rate * delay) / concurrency)}% of the ideal rate`,
      '90%',
    );
    const raw = sum(model.calls, ({ system, user, text }) =>
      Buffer.byteLength(system + user + text),
    );
    show(
      'stored size',
      `1/${(raw / (await storedBytes(page))).toFixed(1)} of ${whole(raw / 1e6)} MB of prompts and replies`,
      'a tenth',
    );
  });
});

test('JavaScript before Home is usable', async ({ context, app }) => {
  const page = await context.newPage();
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response));
  await page.goto(app.url);
  await page.getByRole('button', { name: 'Run the demo' }).waitFor();
  await page.waitForLoadState('networkidle');
  const sizes = await Promise.all(
    scripts.map(async (script) => [
      script.url().split('/').at(-1),
      gzipSync(await (await fetch(script.url())).bytes()).length,
    ]),
  );
  show(
    'JavaScript that Home and its worker load',
    `${whole(sum(sizes, ([, size]) => size) / 1000)} kB gzipped, in ${sizes.map(([name, size]) => `${name} ${whole(size / 1000)}`).join(', ')}`,
    '150 kB',
  );
});

test('a run of 10,000 episodes: watched, opened and imported', async ({ page, app, lab }) => {
  const id = await lab.start({
    sc: [5, 10, 15, 20, 25],
    dd: [1, 2, 4, 6],
    episodes: 500,
    stopEarly: true,
  });
  await page.goto(`${app.url}#/run/${id}`);
  const finding = page.getByRole('heading', { name: /^Success falls to half/ });
  await finding.waitFor();
  let longest = await watchLongTasks(page);
  await lab.wait(id);
  show('longest task on the page during the run', await longest(), '100 ms');

  const open = () =>
    Promise.all([
      page.goto(`${app.url}#/run/${id}`),
      page.waitForFunction(() => document.querySelector('.finding')),
    ]);
  const times = [];
  while (times.length < 3) {
    await page.goto('about:blank');
    times.push(await profiled(page, () => seconds(open)));
  }
  await expect(page.getByText('10,000 of 10,000')).toBeVisible();
  show('opening it in a fresh page, median of 3', `${median(times).toFixed(2)} s`, '1 s');

  await page.goto(app.url);
  longest = await watchLongTasks(page);
  const { imported } = await page.evaluate(async (run) => {
    const file = await window.faultline.exportFile(run, 'run-gz');
    await window.faultline.remove(run);
    return window.faultline.importFiles([file]);
  }, id);
  expect(imported).toHaveLength(1);
  show('longest task on the page during its export and import', await longest(), '100 ms');
});
