import { beforeEach, describe, expect, test } from 'vitest';
import { countRows, exportText, importContent, run, wipe } from '../../../test/lab';
import { PLAYBOOK_FILES } from '../../../test/playbook-files';
import { getPlaybook } from '../../store/playbooks';
import { backup, exportFile } from './exporting';
import { importFiles } from './importing';
import * as queries from './playbooks';
import { episodes, list, reportOfAny } from './queries';
import { playbookOf, savePlaybookOf } from './run-playbooks';
import { draft, remove } from './runs';

beforeEach(wipe);

const load = async (text = PLAYBOOK_FILES.playbook) => (await importContent(text)).imported[0].id;
const add = (id, text) => queries.editPlaybook(id, { op: 'add', section: 'advice', text });
const texts = async (id) => (await getPlaybook(id)).entries.map(({ text }) => text);
const undo = async (id) => queries.undoVersion(id, (await queries.playbookOutline(id)).version);

test('edits made at once all land, and a stale edit or undo is refused', async () => {
  const id = await queries.newPlaybook({ title: 'Shared' });
  const tips = Array.from({ length: 20 }, (_, index) => `Tip ${index}`);
  await Promise.all(tips.map((tip) => add(id, tip)));
  expect(new Set(await texts(id))).toEqual(new Set(tips));

  const edit = { op: 'edit', id: 'note-00001', section: 'advice', was: (await texts(id))[0] };
  await queries.editPlaybook(id, { ...edit, text: 'Mine' });
  await expect(queries.editPlaybook(id, { ...edit, text: 'Theirs' })).rejects.toThrow(
    'another tab',
  );
  await expect(queries.undoVersion(id, 21)).rejects.toThrow('changed meanwhile');
});

test('undo walks back change by change, and any version can be compared or restored', async () => {
  const id = await queries.newPlaybook({ title: 'Mine' });
  for (const text of ['One', 'Two']) await add(id, text);
  await undo(id);
  expect(await texts(id)).toEqual(['One']);
  await undo(id);
  await expect(undo(id)).rejects.toThrow('nothing to undo');
  expect(await queries.compareVersions(id, 3, 5, 0)).toMatchObject({ added: 0, removed: 2 });
  await queries.restoreVersion(id, 3);
  expect(await texts(id)).toEqual(['One', 'Two']);
});

test('an edit keeps the mark of a made-up entry, and drops the reliability of changed numbers', async () => {
  const id = await load();
  for (const { id: entry, text, section } of (await getPlaybook(id)).entries)
    await queries.editPlaybook(id, { op: 'edit', id: entry, was: text, section, text: 'New' });
  const { entries } = await getPlaybook(id);
  expect(entries.map(({ origin }) => origin)).toEqual([
    'written',
    'written',
    'synthetic',
    'written',
  ]);
  expect(entries[0].reliability).toBeUndefined();
});

test('a merge joins only equal texts, renames clashes, and marks how similar ones differ', async () => {
  const ours = await load(
    '## RULES\n[a-1] helpful=2 harmful=1 :: Read it twice.\n[a-2] Stir the pot before you measure.',
  );
  const theirs = await load(
    '## rules\n[b-1] helpful=3 harmful=0 :: Read it twice.\n[a-2] Stir the pot after you measure.',
  );
  await queries.mergePlaybook(ours, theirs);
  expect((await getPlaybook(ours)).entries).toMatchObject([
    { id: 'a-1', helpful: 3, harmful: 1 },
    { id: 'a-2' },
    { id: 'a-2-2', section: 'RULES', text: 'Stir the pot after you measure.' },
  ]);
  expect(await queries.mergePlaybook(ours, theirs)).toBe('Nothing changed');
  const { rows } = await queries.similarEntries(ours, 0);
  expect(rows.flat().map(({ phrases }) => phrases.filter(({ differs }) => differs))).toMatchObject([
    [{ text: 'before' }],
    [{ text: 'after' }],
  ]);
  const elsewhere = await queries.newPlaybook({ title: 'Lab', world: 'chem_tile' });
  await expect(queries.mergePlaybook(elsewhere, await load())).rejects.toThrow('about HotPot');
});

test.each([
  [{ search: 'POT line' }, ['obs-00001']],
  [{ section: 'advice' }, ['7', 'old']],
  [{ tier: 'HIGH' }, ['obs-00001']],
  [{ tier: 'none', origin: 'synthetic' }, ['__proto__']],
])('the filter %j', async (filter, ids) => {
  expect((await queries.entryPage(await load(), filter, 50)).rows.map(({ id }) => id)).toEqual(ids);
});

test('the cap accounts for every entry', async () => {
  const id = await load();
  const [tight, roomy] = [
    await queries.playbookPrompt(id, 50, 0),
    await queries.playbookPrompt(id, 1000, 0),
  ];
  expect(roomy).toMatchObject({ shown: 3, retired: 1, leftOut: { total: 0 } });
  expect(tight.leftOut.total).toBeGreaterThan(0);
  expect(tight.shown + tight.leftOut.total).toBe(3);
  for (const { text } of tight.leftOut.rows) expect(tight.text).not.toContain(text);
});

test('a backup restores a playbook under its id, with its history, and removal leaves nothing', async () => {
  const id = await load();
  await add(id, 'Later');
  const state = async () => [
    await list(),
    await reportOfAny(id),
    await queries.playbookHistory(id),
    await getPlaybook(id, 1),
  ];
  const [before, file] = [await state(), await backup()];
  expect((await importFiles([file])).imported).toMatchObject([{ id, isNew: false }]);
  await remove(id);
  expect(await countRows()).toBe(0);
  await importFiles([file]);
  expect(await state()).toEqual(before);
});

test('importing the original of an edited playbook adds it beside, never over', async () => {
  const id = await load();
  await add(id, 'Later');
  expect([await load(), await load(), await load(await exportText(id))]).toEqual([
    `${id}-2`,
    `${id}-2`,
    id,
  ]);
});

describe('runs', () => {
  const specOf = (memory, world = 'hot_pot') => ({
    study: 'memory',
    world,
    sequences: 2,
    episodes: 3,
    scores: 'drawn',
    arms: [{ memory }],
  });

  test('a run keeps its own copy of its starting playbook, and adds to it episode by episode', async () => {
    const startFrom = await load();
    const { entries: start } = await getPlaybook(startFrom);
    const { id } = await run(specOf({ kind: 'playbook', startFrom }));
    await remove(startFrom);
    const choice = { arm: 0, sequence: 1 };
    const played = (await episodes(id))
      .filter(({ sequence }) => sequence === 1)
      .map((episode) => episode.id);

    expect((await playbookOf(id, { ...choice, upTo: played[0] })).entries).toEqual(start);
    const saved = await getPlaybook(await savePlaybookOf(id, choice));
    const sources = saved.entries
      .slice(start.length)
      .map(({ from }) => `${from.run} ${from.episode}`);
    expect(new Set(sources)).toEqual(new Set(played.map((episode) => `${id} ${episode}`)));
    expect(JSON.parse(await (await exportFile(id, 'playbook', choice)).text())).toMatchObject(
      saved,
    );
    await expect(playbookOf(id, { sequence: 2 })).rejects.toThrow('sequence: ');
  });

  test('a memory without entries gives its estimates', async () => {
    const { id } = await run(specOf('hierarchical'));
    const { entries, title } = await playbookOf(id);
    expect(entries.at(-1).estimates.high).toEqual((await episodes(id))[2].held);
    expect(title).toContain('simulated');
  });

  test('a playbook that is missing, or about another world, is refused by field', async () => {
    const field = 'arms[0].memory.startFrom: ';
    await expect(draft(specOf({ kind: 'playbook', startFrom: 'constructor' }))).rejects.toThrow(
      `${field}There is no`,
    );
    await expect(
      draft(specOf({ kind: 'playbook', startFrom: await load() }, 'chem_tile')),
    ).rejects.toThrow(`${field}That playbook is about HotPot`);
  });
});

test("an estimate must be in range, and a stale edit does not undo another tab's", async () => {
  const id = await queries.newPlaybook({ title: 'Lights', world: 'switch_light' });
  const chance = (mean) => ({ sticks: { mean, sd: 0.1 } });
  const draft = (mean) => ({ section: 'facts', text: 'It sticks.', estimates: chance(mean) });
  await expect(queries.editPlaybook(id, { op: 'add', ...draft(80) })).rejects.toThrow(
    'between 0 and 1',
  );
  await queries.editPlaybook(id, { op: 'add', ...draft(0.8) });
  const edit = { op: 'edit', id: 'note-00001', was: 'It sticks.', had: chance(0.8) };
  await queries.editPlaybook(id, { ...edit, ...draft(0.5) });
  await expect(queries.editPlaybook(id, { ...edit, ...draft(0.8) })).rejects.toThrow('another tab');
});
