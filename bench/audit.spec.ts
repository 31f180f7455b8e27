import { createWriteStream, statSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { chromium } from '@playwright/test';
import { isPresent, readJson } from '../conformance/data';
import { scoreDiagnoses } from '../conformance/tau-diagnosis';
import { TAU_FILES } from '../conformance/tau-labels';
import { scoreAirlineRules } from '../conformance/tau-rules';
import { scoreTau } from '../conformance/tau-score';
import { choose, expect, labOf, test } from '../e2e/fixtures';
import { wilson } from '../src/engine/stats/intervals';
import { show, wallAndCpu } from './measure';

const TRACES = 10_000;
const MEASURES = [
  ['correct writes flagged', 'correct', 'flagged', 'at most 1.5%'],
  ['planted invented ids found', 'invented', 'flagged', 'at least 95%'],
  ['planted ids of another parent found', 'other-parent', 'flagged', 'at least 95%'],
  ['writes refused as not found, flagged', 'not-found', 'flagged', 'at least 7 of 11'],
  ['wrong-object writes flagged', 'wrong-object', 'flagged', 'none'],
];

test.skip(!isPresent, 'The tau files are not in ../shared beside the project.');

function rate(hits) {
  const [k, n] = [hits.filter(Boolean).length, hits.length];
  const { low, high } = wilson(k / n, n);
  return `${k} of ${n}, ${((100 * k) / n).toFixed(1)}% (${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)}%)`;
}

test('the audit against labels derived by rule from the tau files', async ({ lab }) => {
  const scored = await scoreTau(async (text) =>
    lab.report((await lab.importText(text)).imported[0].id),
  );
  for (const [measure, label, check, target] of MEASURES) {
    const writes = scored.filter((write) => write.label === label);
    const among = (chosen) => rate(chosen.map((write) => write[check]));
    show(measure, among(writes), target);
    for (const key of ['file', ...(label === 'other-parent' ? ['field'] : [])])
      for (const value of new Set(writes.map((write) => write[key])))
        console.log(`  ${value}: ${among(writes.filter((write) => write[key] === value))}`);
    if (writes[0].field) continue;
    const runs = new Map();
    for (const write of writes)
      runs.set(write.file + write.trace, runs.get(write.file + write.trace) || write[check]);
    console.log(`  by run: ${rate([...runs.values()])}`);
  }
});

test('diagnoses against the differences from the key', async ({ lab }) => {
  const rows = await scoreDiagnoses(async (text) => {
    const [{ id }] = (await lab.importText(text)).imported;
    return [await lab.report(id), await lab.report(id, { hideKey: true })];
  });
  const failed = rows.filter(({ passed }) => !passed);
  const differing = failed.filter(({ wanted }) => wanted.length > 0);
  const repeated = differing.filter(({ blind }) => blind.basis === 'passing-run');
  const isUnexplained = ({ differences }) => differences.length === 0;
  show(
    'failed runs whose writes differ, given every difference',
    rate(differing.map((row) => row.isFound)),
    'at least 90%',
  );
  show(
    'the same, given no other write difference',
    rate(differing.map((row) => row.found.length === row.wanted.length)),
  );
  show(
    'passing runs diagnosed',
    rate(rows.filter(({ passed }) => passed).map((row) => row.diagnosis)),
    'none',
  );
  show(
    'key hidden: a passing repeat gives the same differences',
    rate(repeated.map((row) => row.isSameBlind)),
  );
  show(
    'key hidden, no passing repeat: unexplained',
    rate(
      failed.filter(({ blind }) => blind.basis === 'gate').map(({ blind }) => isUnexplained(blind)),
    ),
  );
  for (const file of TAU_FILES) {
    const own = failed.filter((row) => row.file === file).map(({ diagnosis }) => diagnosis);
    const silent = own.filter((one) => isUnexplained(one) && one.unmet.length === 0).length;
    console.log(
      `  ${file}, unexplained: ${rate(own.map(isUnexplained))}; ${silent} with no word from the grader`,
    );
  }
});

test('the example airline rules', async () => {
  const runs = await scoreAirlineRules();
  const isCaught = ({ broken }) => broken.length > 0;
  const passing = runs.filter(({ passed }) => passed);
  show(
    'runs with a wrong write, caught',
    rate(runs.filter((run) => run.hasWrongWrite).map(isCaught)),
    'at least 55%',
  );
  show('passing runs caught', rate(passing.map(isCaught)), 'at most 7%');
  show(
    'passing runs with only an unchecked rule',
    rate(passing.map((run) => !isCaught(run) && run.unchecked.length > 0)),
  );
  for (const { name, task, broken, wasRefused } of passing.filter(isCaught))
    console.log(
      `  ${name}, task ${task}: ${broken.join(', ')}${wasRefused ? ' (the tool refused it too)' : ''}`,
    );
});

test('importing and auditing 10,000 tau runs', async ({ app, launchOptions }, testInfo) => {
  const runs = TAU_FILES.slice(0, 2)
    .flatMap((file) => readJson(`../traces/${file}`))
    .map(({ reward, info, traj }) =>
      JSON.stringify({ reward, info: { task: { actions: info.task?.actions } }, traj }).slice(1),
    );
  const path = testInfo.outputPath('traces.json');
  await mkdir(testInfo.outputDir, { recursive: true });
  await pipeline(function* () {
    for (let task = 0; task < TRACES; task++)
      yield `${task ? ',' : '['}{"task_id":${task},${runs[task % runs.length]}\n`;
    yield ']';
  }, createWriteStream(path));

  // A profile on disk, since a private one keeps its database in memory.
  const context = await chromium.launchPersistentContext(
    testInfo.outputPath('profile'),
    launchOptions,
  );
  const [page] = context.pages();
  await page.goto(app.url);
  await page.evaluate(() => {
    const seen = (window.seen = { longestMs: 0, updates: {} });
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries())
        seen.longestMs = Math.max(seen.longestMs, duration);
    }).observe({ type: 'longtask' });
    new MutationObserver((changes) => {
      for (const { target } of changes)
        seen.updates[target.ariaLabel] = (seen.updates[target.ariaLabel] ?? 0) + 1;
    }).observe(document.body, { subtree: true, attributeFilter: ['value'] });
  });
  // A locator looks only every 500 ms, which is too coarse for a target of one second.
  const until = (text) =>
    page.waitForFunction((wanted) => document.body.textContent.includes(wanted), text, {
      polling: 50,
      timeout: 0,
    });
  const reading = await wallAndCpu(context.browser(), async () => {
    await choose(page, 'Import', path);
    await until('Read 10,000 traces');
  });
  const auditing = await wallAndCpu(context.browser(), () => until('Why they failed'));
  const { longestMs, updates } = await page.evaluate(() => window.seen);

  const reopening = await wallAndCpu(context.browser(), async () => {
    await page.reload();
    await until('Why they failed');
  });

  const megabytes = (statSync(path).size / 1e6).toFixed(0);
  const both = (clock) =>
    `${(reading[clock] + auditing[clock]).toFixed(1)} s (${reading[clock].toFixed(1)} to import)`;
  show(
    `10,000 traces, ${megabytes} MB, from the drop to the causes`,
    `${both('wall')}; CPU ${both('cpu')}`,
    'under 15 s',
  );
  show('reopened, with the page reloaded', `${reopening.wall.toFixed(2)} s`, 'under 1 s');
  show(
    'longest task on the page',
    longestMs ? `${longestMs} ms` : 'under 50 ms',
    'a responsive page',
  );
  show('progress updates', JSON.stringify(updates), 'progress shown');
  expect(await labOf(page).list()).toMatchObject([{ kind: 'traces' }]);
  await context.close();
  await rm(path);
});
