import { readFileSync } from 'node:fs';
import { max, range, sum } from 'd3';
import { build } from 'vite';
import { wipe } from '../e2e/fixtures';

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Figures are printed beside their targets, and never asserted. */
export function show(measure, figure, target = 'none') {
  console.log(`${measure}: ${figure} (target: ${target})`);
}

export async function seconds(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** Beside the wall time, that of all the browser's processes, which a busy machine disturbs less. */
export async function wallAndCpu(browser, work) {
  const session = await browser.newBrowserCDPSession();
  const processes = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo;
  const before = new Map((await processes()).map(({ id, cpuTime }) => [id, cpuTime]));
  const wall = await seconds(work);
  const cpu = sum(await processes(), ({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0));
  return { wall, cpu };
}

/** Times the work several times over, each time on a fresh page with an empty store. */
export async function wipeAndTime(page, app, repeats, work) {
  const times = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    await wipe(page, app);
    times.push(await seconds(work));
  }
  return times;
}

/** Of events and summaries, as they are handed to IndexedDB. */
export const storedBytes = (page) =>
  page.evaluate(async () => {
    const opening = indexedDB.open('faultline');
    const db = await new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result)));
    const rowsOf = (table) =>
      new Promise((resolve) => {
        db.transaction(table).objectStore(table).getAll().onsuccess = ({ target }) =>
          resolve(target.result);
      });
    const parts = (await rowsOf('parts')).reduce((size, { bytes }) => size + bytes.length, 0);
    const summaries = JSON.stringify(await rowsOf('episodes')).length;
    db.close();
    return parts + summaries;
  });

/** Of the largest tab, which only Linux tells: `VmHWM` is the most it has had resident, and `VmRSS` what it has now. */
export async function megabytes(browser, measure) {
  if (process.platform !== 'linux') return NaN;
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  const sizes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => readFileSync(`/proc/${id}/status`, 'utf8').split(`${measure}:`)[1])
    .map((kilobytes) => parseInt(kilobytes) / 1000);
  return Math.round(Math.max(...sizes));
}

/** Does the work, and gives the tab's greatest size in each fifth of it. */
export async function megabytesDuring(browser, work) {
  const sizes = [];
  const sampling = setInterval(async () => sizes.push(await megabytes(browser, 'VmRSS')), 500);
  await work().finally(() => clearInterval(sampling));
  return range(5).map((fifth) =>
    max(sizes.filter((_, at) => Math.floor((5 * at) / sizes.length) === fifth)),
  );
}

/** Gives a function that tells the longest task on the page's thread since now. */
export async function watchLongTasks(page) {
  await page.evaluate(() => {
    window.longestTask = 0;
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries())
        window.longestTask = Math.max(window.longestTask, duration);
    }).observe({ type: 'longtask' });
  });
  return () =>
    page.evaluate(() => (window.longestTask ? `${window.longestTask} ms` : 'under 50 ms'));
}

/** Bundles a module that uses the engine directly, and calls one of its functions in a blank page. */
export async function inBrowser(context, entry, name, ...args) {
  const lib = { entry, name: 'bench', formats: ['iife'] };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, lib },
  });
  const blank = await context.newPage();
  await blank.addScriptTag({ content: output[0].code });
  return blank.evaluate((call) => window.bench[call.name](...call.args), { name, args });
}
