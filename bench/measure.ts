import { sum } from 'd3';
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
