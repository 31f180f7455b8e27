import { readdir, readFile } from 'node:fs/promises';
import { expect, test as base } from './fixtures';
import { fetchModel, routeHub, serveModel } from './hub';

const test = base.extend({
  hub: async ({ context }, use) => {
    const files = await fetchModel().catch((error) =>
      base.skip(true, `The embedding model could not be fetched: ${error.message}`),
    );
    const { origin, close } = await serveModel(files);
    const requests = await routeHub(context, (url) => ({
      status: 302,
      headers: {
        'access-control-allow-origin': '*',
        location: `${origin}/${encodeURIComponent(url)}`,
      },
    }));
    await use({ origin, requests });
    close();
  },
});

const GOAL = 'Where should visitors leave their cars?';
const MEMORY = 'Guest parking is in the underground garage.';
const PARAPHRASES = [
  [GOAL, MEMORY],
  ['The meeting was moved to Friday.', 'We rescheduled our call for the end of the week.'],
  ['How do I get my travel costs back?', 'Submit receipts to claim trip expenses.'],
  ['Delete the old log files.', 'Remove outdated logs.'],
];
const UNRELATED = [
  [GOAL, 'Invoices are paid within thirty days.'],
  ['The meeting was moved to Friday.', 'The printer needs more toner.'],
  ['How do I get my travel costs back?', 'The guest network is called Lobby.'],
  ['Delete the old log files.', 'The canteen serves soup on Mondays.'],
];

/** Sends texts to the build's own embedding worker, as Comlink would. */
async function embedIn(page, texts) {
  const names = (await readdir('dist/assets')).filter((name) => name.endsWith('.js'));
  const sources = await Promise.all(names.map((name) => readFile(`dist/assets/${name}`, 'utf8')));
  const script = names[sources.findIndex((source) => source.includes('last_hidden_state'))];
  return page.evaluate(
    async ([path, value]) => {
      const worker = new Worker(path, { type: 'module' });
      worker.postMessage({
        type: 'APPLY',
        path: ['embed'],
        argumentList: [{ type: 'RAW', value }],
      });
      const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
      if (data.type !== 'RAW') throw new Error(data.value.value.message);
      return data.value.map((vector) => [...vector]);
    },
    [`assets/${script}`, texts],
  );
}

const cosine = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

test('the model puts paraphrases nearer than unrelated sentences', async ({ page, lab, hub }) => {
  const shares = await page.evaluate(async () => {
    const seen = [];
    await window.faultline.downloadEmbeddings((share) => seen.push(share));
    return seen;
  });
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect([shares[0] < 1, shares.at(-1)]).toEqual([true, 1]);
  await lab.downloadEmbeddings();
  expect(hub.requests).toHaveLength(3);

  const texts = [...PARAPHRASES.flat(), ...UNRELATED.flat(), '', 'parking '.repeat(100_000)];
  const vectors = await embedIn(page, texts);
  for (const vector of vectors)
    expect([vector.length, cosine(vector, vector)]).toEqual([384, expect.closeTo(1, 4)]);
  const nearness = (pair) => cosine(...pair.map((text) => vectors[texts.indexOf(text)]));

  expect(Math.min(...PARAPHRASES.map(nearness))).toBeGreaterThan(0.25);
  expect(Math.max(...UNRELATED.map(nearness))).toBeLessThan(0.15);
});

test('a failed or altered download is refused, and says so', async ({ context, lab }) => {
  let answer = { status: 503 };
  await routeHub(context, () => answer);
  await expect(lab.downloadEmbeddings()).rejects.toThrow('huggingface.co failed (status 503)');
  answer = { body: '<html>Sign in to this network</html>' };
  await expect(lab.downloadEmbeddings()).rejects.toThrow('other than the one expected');
  expect(await lab.embeddings()).toMatchObject({ state: 'absent' });
});

test.describe('with the offline copy of the app', () => {
  test.use({ serviceWorkers: 'allow' });

  test('nothing is fetched before the click, and after it a run recalls by meaning offline @slow', async ({
    page,
    context,
    app,
    lab,
    hub,
  }) => {
    const spec = {
      study: 'safety',
      goal: GOAL,
      documents: true,
      arms: [{ agent: { kind: 'careful' } }],
    };
    const recalled = async (embeddings) => {
      const events = await lab.events(await lab.finish({ ...spec, embeddings }), 0);
      return JSON.stringify(events.filter(({ type }) => type === 'belief'));
    };
    const requests = [];
    context.on('request', (request) => requests.push(request.url()));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.goto(`${app.url}#/settings`);
    await page.reload();
    await lab.addDocument({ title: 'Note', kind: 'memory', text: MEMORY });
    await expect(lab.start({ ...spec, embeddings: true })).rejects.toThrow('embeddings: ');
    expect(await recalled(false)).not.toContain(MEMORY);
    expect(await readFile('dist/sw.js', 'utf8')).not.toContain('.wasm');
    expect([...hub.requests, ...requests.filter((url) => url.endsWith('.wasm'))]).toEqual([]);

    await page.getByRole('button', { name: 'Download the model' }).click();
    await expect(page.getByText('works offline')).toBeVisible();
    const others = requests.filter(
      (url) => !url.includes(app.origin) && !url.startsWith(hub.origin),
    );
    expect([others.length, others]).toEqual([3, hub.requests]);

    app.close();
    await context.setOffline(true);
    await page.reload();
    expect(await recalled(true)).toContain(MEMORY);
    expect(hub.requests).toHaveLength(3);

    await page.getByRole('button', { name: 'Remove the model' }).click();
    await expect(page.getByRole('button', { name: 'Download the model' })).toBeVisible();
    await expect(lab.start({ ...spec, embeddings: true })).rejects.toThrow('embeddings: ');
  });
});
