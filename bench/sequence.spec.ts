import { expect, test, wipe } from '../e2e/fixtures';
import { seconds, show } from './measure';

const storedBytes = (page) =>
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

for (const name of ['simulated', 'loopback model']) {
  test(`a playbook over 100 and 1,000 episodes, ${name}`, async ({ page, app, lab, model }) => {
    const agent = {
      kind: 'simple-world-model',
      policy: 'steady',
      ...(name !== 'simulated' && { model: model.model }),
    };
    const measured = [];
    for (const episodes of [100, 1000]) {
      await wipe(page, app);
      const spec = {
        study: 'memory',
        sequences: 1,
        episodes,
        questions: agent.model ? 1 : 10,
        arms: [{ agent }],
      };
      let id;
      const time = await seconds(async () => (id = await lab.finish(spec)));
      expect((await lab.report(id)).scored).toBe(episodes);
      measured.push({ time, bytes: await storedBytes(page) });
    }
    const [short, long] = measured;
    show(
      `${name}, time`,
      `${long.time.toFixed(1)} s, ${(long.time / short.time).toFixed(1)}× that of 100`,
      'about 10×',
    );
    show(
      `${name}, storage`,
      `${(long.bytes / 1e6).toFixed(1)} MB, ${(long.bytes / short.bytes).toFixed(1)}× that of 100`,
      'about 10×',
    );
  });
}

test('the belief-trap preset, from its start to its end', async ({ lab }) => {
  const { spec } = (await lab.presets()).find(({ id }) => id === 'belief-trap');
  let id;
  const time = await seconds(async () => (id = await lab.finish(spec)));
  show(`belief-trap, ${(await lab.report(id)).scored} episodes`, `${time.toFixed(1)} s`);
});
