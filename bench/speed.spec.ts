import { gzipSync } from 'node:zlib';
import { sum } from 'd3';
import { expect, test, wipe } from '../e2e/fixtures';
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
  await expect(page.getByText('Time taken')).toBeVisible();
  show('longest task on the page during the run', await longest(), '100 ms');

  const open = () =>
    Promise.all([
      page.goto(`${app.url}#/run/${id}`),
      page.waitForFunction(
        () =>
          document.querySelector('.finding') && document.querySelector('tbody a[href*=episode]'),
      ),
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

  await page.goto('about:blank');
  const unseen = await profiled(page, () => seconds(open));
  show('opening it in a fresh page, with no overview stored yet', `${unseen.toFixed(2)} s`, '1 s');
});
