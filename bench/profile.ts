import { groups, rollups, sort, sum } from 'd3';

const ROWS = Number(process.env.PROFILE) > 1 ? Number(process.env.PROFILE) : 12;

/** CPU seconds by process type, of which the browser's own runs IndexedDB, and of this process. */
async function cpuTimes(session) {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const { user, system } = process.cpuUsage();
  return [...processInfo, { id: 0, type: 'test and its servers', cpuTime: (user + system) / 1e6 }];
}

/** Milliseconds that one thread spent in each function, by itself and with what it called. */
function timesOf(chunks) {
  const nodes = new Map(
    chunks.flatMap((chunk) => chunk.cpuProfile?.nodes ?? []).map((node) => [node.id, node]),
  );
  const [own, inclusive] = [new Map(), new Map()];
  const add = (times, name, ms) => times.set(name, (times.get(name) ?? 0) + ms);
  for (const { cpuProfile, timeDeltas } of chunks) {
    cpuProfile?.samples?.forEach((id, index) => {
      const stack = [];
      for (let node = nodes.get(id); node?.parent; node = nodes.get(node.parent)) {
        const { functionName, url = '', lineNumber } = node.callFrame;
        stack.push(functionName || `${url.split('/').at(-1)}:${lineNumber + 1}`);
      }
      if (stack.length === 0 || stack[0] === '(idle)') return;
      add(own, stack[0], timeDeltas[index] / 1000);
      for (const name of new Set(stack)) add(inclusive, name, timeDeltas[index] / 1000);
    });
  }
  const urls = [...nodes.values()].map(({ callFrame }) => callFrame.url?.split('/').at(-1));
  const script = urls.find((url) => url?.endsWith('.js'));
  return { script, total: sum(own.values()), own, inclusive };
}

const ranking = (times) =>
  sort(times, ([, ms]) => -ms)
    .slice(0, ROWS)
    .map(([name, ms]) => `${name} ${Math.round(ms)}`)
    .join(', ');

/** Does the work, and with `PROFILE` set also prints where the time went, by process and by thread. */
export async function profiled(page, work) {
  if (!process.env.PROFILE) return work();
  const browser = page.context().browser();
  const session = await browser.newBrowserCDPSession();
  await browser.startTracing(page, { categories: ['-*', 'disabled-by-default-v8.cpu_profiler'] });
  const before = new Map((await cpuTimes(session)).map(({ id, cpuTime }) => [id, cpuTime]));
  const result = await work();
  const spent = rollups(
    await cpuTimes(session),
    (alike) => sum(alike, ({ id, cpuTime }) => 1000 * (cpuTime - (before.get(id) ?? 0))),
    ({ type }) => type,
  );
  console.log(`CPU by process, in ms: ${ranking(spent)}`);

  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const chunks = traceEvents.filter(({ name }) => name === 'ProfileChunk');
  for (const [, thread] of groups(chunks, ({ pid, id }) => `${pid} ${id}`)) {
    const { script, total, own, inclusive } = timesOf(thread.map(({ args }) => args.data));
    if (!script) continue;
    console.log(
      `${script}, ${Math.round(total)} ms\n  own: ${ranking(own)}\n  with callees: ${ranking(inclusive)}`,
    );
  }
  return result;
}
