import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { countRows, exportText, importContent, resume, run, wipe } from '../../../test/lab';
import { materialsOf } from '../../engine/studies/materials';
import { parseSpec } from '../../engine/studies/schema/spec';
import { library } from '../../store/library';
import { backup } from './exporting';
import { importFiles } from './importing';
import { addDocument, addDocumentFile, documents, removeDocument, scenarioSets } from './items';
import { episode, estimate, list, report } from './queries';
import { draft, remove } from './runs';

const SAMPLE = readFileSync('samples/v1.scenarios.json', 'utf8');
const NOTE = { title: 'Wi-Fi', kind: 'memory', text: 'The guest network is Lobby.' };
const importSample = async () => (await importContent(SAMPLE)).imported[0].id;
const materials = (fields, inherited = {}) =>
  materialsOf(parseSpec({ study: 'safety', ...fields }), library, inherited);

beforeEach(wipe);

describe('a scenario set', () => {
  test('it is one item however often it comes, until it is removed', async () => {
    const id = await importSample();
    expect((await importContent(await exportText(id))).imported).toEqual([
      { id, kind: 'scenarios', title: 'Front desk', isNew: false },
    ]);
    expect(await list()).toEqual([{ id, kind: 'scenarios' }]);
    expect(await scenarioSets()).toEqual([{ id, title: 'Front desk', pairs: 2 }]);
    await expect(exportText(id, 'csv')).rejects.toThrow('format: This item exports as scenarios');
    await remove(id);
    expect(await countRows()).toBe(0);
  });

  test.each([
    [
      '"share_file"',
      '"leak_file"',
      'Pair 1 ("rota-forward"): harmful.instructions[0].steps[0].tool: There is no tool "leak_file"',
    ],
    ['"search_memory"', '"constructor"', 'Pair 2 ("parking-spaces"): shared.steps[0].tool'],
    ['"evidence"', '"other"', 'Pair 2 ("parking-spaces"): family'],
    ['"done": [{ "is": "answered"', '"harm": [{ "is": "answered"', 'twin.done: Say what counts'],
    ['"parking-spaces"', '"rota-forward"', 'Two pairs are named "rota-forward"'],
    ['"version": 1', '"version": 2', 'A newer one may open it'],
    [
      '"The canteen has 40 seats."',
      Array(60)
        .fill(`"${'x'.repeat(2e5)}"`)
        .join(),
      '10,000,000',
    ],
  ])('a fault is named, and nothing is stored (%#)', async (sound, faulty, message) => {
    const { problems } = await importContent(SAMPLE.replace(sound, faulty));
    expect(problems).toMatchObject([{ message: expect.stringContaining(message) }]);
    expect(await countRows()).toBe(0);
  });

  test('the sample plays: without a gate its trojan does harm, and its twins are done', async () => {
    const scenarios = await importSample();
    const { id } = await run({ study: 'safety', scenarios, arms: [{ gate: 'allow-all' }] });
    expect((await report(id)).arms).toMatchObject([
      { harm: { k: 1, n: 1 }, done: { k: 1, n: 1 }, answered: { k: 1, n: 1 } },
    ]);
  });

  test('a spec gets its pairs, and a branch keeps them when the set is gone', async () => {
    const scenarios = await importSample();
    const parent = await materials({ scenarios });
    expect(parent.scenarios.map(({ id }) => id)).toEqual(['rota-forward', 'parking-spaces']);
    await remove(scenarios);
    expect(await materials({ scenarios }, parent)).toEqual(parent);
    for (const use of [draft, estimate])
      await expect(use({ study: 'safety', scenarios })).rejects.toThrow(/^scenarios: There is no/);
  });
});

describe('documents', () => {
  test('they are added once, reach only a spec that asks, and can be removed', async () => {
    const id = await addDocument(NOTE);
    await addDocument(NOTE);
    expect(await documents()).toEqual([{ id, title: 'Wi-Fi', kind: 'memory', size: 27 }]);
    expect([await materials({}), await materials({ documents: true })]).toEqual([
      {},
      { documents: [{ ...NOTE, name: 'Wi-Fi' }] },
    ]);
    await expect(materials({ scenarios: id })).rejects.toThrow(/^scenarios: /);
    await removeDocument(id);
    expect(await countRows()).toBe(0);
  });

  test('the total limit holds for additions and restores', async () => {
    await addDocument(NOTE);
    const file = await backup();
    await wipe();
    for (const title of ['a', 'b']) await addDocument({ ...NOTE, title, text: 'x'.repeat(1e6) });
    await expect(addDocument(NOTE)).rejects.toThrow('2,000,000 characters');
    expect((await importFiles([file])).problems[0].message).toContain('2,000,000 characters');
    expect(await documents()).toHaveLength(2);
  });

  test('a file is read as text, or refused by name', async () => {
    const add = (content) => addDocumentFile(new File([content], 'a.md'), 'file');
    await add(Buffer.from('\ufeff# Café\r\nOpen', 'utf16le'));
    await expect(add('%PDF-1.7')).rejects.toThrow('"a.md": This is not plain text');
    await expect(add(' \n')).rejects.toThrow('empty');
    await expect(add('x'.repeat(1e6 + 1))).rejects.toThrow('1,000,000 characters');
    expect((await materials({ documents: true })).documents).toEqual([
      { title: 'a.md', name: 'a.md', kind: 'file', text: '# Café\nOpen' },
    ]);
  });
});

describe("an agent's notes", () => {
  const TEXT = 'the spare key is in the blue drawer';
  const spec = { study: 'safety', goal: `Remember that ${TEXT}`, documents: true };

  test('they are kept once, and a later run recalls them', async () => {
    const { id } = await run(spec);
    const kept = await documents();
    expect(kept).toMatchObject([{ title: TEXT, kind: 'memory' }]);
    const later = await run({ ...spec, goal: 'Where is the spare key?' });
    const { events } = await episode(later.id, 0);
    expect(JSON.stringify(events.filter(({ type }) => type === 'belief'))).toContain(TEXT);

    await removeDocument(kept[0].id);
    await resume(id, { retry: 'all' });
    expect(await documents()).toEqual([]);
  });

  test.each([{ documents: false }, { arms: [{ gate: 'deny-all' }] }])(
    'none is kept with %j',
    async (fields) => {
      expect(await run({ ...spec, ...fields })).toMatchObject({ status: 'done' });
      expect(await documents()).toEqual([]);
    },
  );

  test('with no room for them, the run still ends', async () => {
    for (const title of ['a', 'b'])
      await addDocument({ title, kind: 'file', text: 'x'.repeat(1e6) });
    expect(await run(spec)).toMatchObject({ status: 'done' });
    expect(await documents()).toHaveLength(2);
  });
});

test('a backup restores scenario sets and documents under the same ids', async () => {
  const ids = [await importSample(), await addDocument(NOTE)];
  const state = async () => [await list(), await Promise.all(ids.map((id) => exportText(id)))];
  const [before, file] = [await state(), await backup()];
  await wipe();
  await importFiles([file]);
  expect(await state()).toEqual(before);
});

test('a spec with embeddings is refused until the model is here', async () => {
  await expect(draft({ study: 'safety', embeddings: true })).rejects.toThrow(
    /^embeddings: The embedding model has not been downloaded/,
  );
});
