import { readFileSync } from 'node:fs';
import { expect, holdAfter, KEY } from '../e2e/fixtures';
import { expectScreen, test } from './fixtures';
import type { Tab } from './tab';

function importSample(tab: Tab, name: string) {
  return tab.evaluate(
    (bytes, name) => window.faultline.importFiles([new File([new Uint8Array(bytes)], name)]),
    [...readFileSync(`samples/${name}`)],
    name,
  );
}

/** The demos, with changes. More sequences of the trap would only repeat the same code, for 20 s. */
const DEMOS = { 'collapse-demo': {}, 'belief-trap': { sequences: 3 }, 'gate-benchmark': {} };

for (const [preset, changes] of Object.entries(DEMOS))
  test(`the demo ${preset} runs, and its figure exports`, async ({ tab, lab }) => {
    const { spec } = (await lab.presets()).find(({ id }) => id === preset);
    const id = await lab.finish({ ...spec, ...changes });
    const { planned, scored } = await lab.report(id);
    expect(scored).toBe(planned);

    const colours = await tab.evaluate(async (run) => {
      const image = await createImageBitmap(await window.faultline.exportFile(run, 'png'));
      const canvas = Object.assign(document.createElement('canvas'), { width: 200, height: 200 });
      const context = canvas.getContext('2d');
      context.drawImage(image, 0, 0, 200, 200);
      const pixels = new Uint32Array(context.getImageData(0, 0, 200, 200).data.buffer);
      return new Set(pixels.filter((pixel) => (pixel & 255) + 40 < ((pixel >> 16) & 255))).size;
    }, id);
    expect(colours, 'shades of blue in the figure').toBeGreaterThan(0);
    await expectScreen(tab, `#/run/${id}`, 'Done');
  });

test('a model run survives a reload, and repeats only the calls in flight', async ({
  tab,
  lab,
  model,
}) => {
  const release = holdAfter(model, 6);
  const id = await lab.start(model.spec({ dd: [2], episodes: 2, concurrency: 2 }), { apiKey: KEY });
  await expect.poll(() => model.calls.length).toBe(8);
  await tab.reload();
  await expectScreen(tab, `#/run/${id}`, 'The run was interrupted');
  release();

  await lab.resume(id, { apiKey: KEY });
  expect(await lab.wait(id)).toEqual({ status: 'done' });
  const [{ calls, successes }] = (await lab.report(id)).arms;
  expect([model.calls.length, successes]).toEqual([calls.total + 2, 2]);
  expect(model.calls.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);
  await expectScreen(tab, `#/run/${id}/episode/0`, 'Prompts and replies');
});

test('a run and a log import, the run verifies, and a backup restores both', async ({
  tab,
  lab,
}) => {
  const [run] = (await importSample(tab, 'exports/v1.chat.faultline.jsonl.gz')).imported;
  const [traces] = (await importSample(tab, 'inspect-zstd.eval')).imported;
  const report = await lab.report(run.id);
  expect(await lab.verify(run.id)).toEqual({ episodes: 1, mismatches: 0 });

  const restored = await tab.evaluate(async () => {
    const { backup, list, remove, importFiles } = window.faultline;
    const file = await backup();
    for (const { id } of await list()) await remove(id);
    return importFiles([file]);
  });
  expect(restored).toMatchObject({ imported: [{ isNew: true }, { isNew: true }], problems: [] });
  expect(await lab.report(run.id)).toEqual(report);
  await expectScreen(tab, '#/settings', 'may clear this data');
  await expectScreen(tab, `#/audit/${traces.id}?view=writes`, 'renew_loan');
});

test('offline, the app loads, runs and imports', { tag: '@offline' }, async ({ tab, lab, app }) => {
  await expect.poll(() => tab.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
  app.close();
  await tab.reload();
  const id = await lab.finish({ sc: [5], dd: [1], episodes: 2 });
  expect((await importSample(tab, 'inspect-zstd.eval')).imported).toHaveLength(1);
  await expectScreen(tab, `#/run/${id}`, '2 of 2 episodes');
});

test('a term is underlined, and shows its meaning', async ({ tab, lab }) => {
  const id = await lab.finish({ sc: [5], dd: [1], episodes: 1 });
  await expectScreen(tab, `#/run/${id}`, 'Done');
  await tab.evaluate(() => document.querySelector('[role=button]:has(+ [popover])').click());
  const looks = () => {
    const meaning = document.querySelector(':popover-open');
    const term = getComputedStyle(meaning.previousElementSibling);
    return [term.textDecorationLine, meaning.textContent !== '', getComputedStyle(meaning).opacity];
  };
  await expect.poll(() => tab.evaluate(looks)).toEqual(['underline', true, '1']);
});
