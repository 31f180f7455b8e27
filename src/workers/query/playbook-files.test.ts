import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { damaged } from '../../../test/damage';
import { countRows, exportText, importContent, wipe } from '../../../test/lab';
import { EPISODE_FILES, kayba, PLAYBOOK_FILES, worldModel } from '../../../test/playbook-files';
import { jsonSchema } from '../../engine/playbook/formats/own';
import { getPlaybook } from '../../store/playbooks';
import { backup } from './exporting';
import { editPlaybook, playbookPrompt } from './playbooks';
import { report } from './queries';

beforeEach(wipe);

const FORMATS = Object.keys(PLAYBOOK_FILES);
const parsed = (text) => (text.startsWith('{') ? JSON.parse(text) : text);

async function load(text) {
  const { imported, problems } = await importContent(text);
  expect(problems).toEqual([]);
  return { id: imported[0].id, ...(await getPlaybook(imported[0].id)) };
}

test('the published JSON Schema is the one in force', () => {
  expect(JSON.parse(readFileSync('public/playbook.schema.json', 'utf8'))).toEqual(jsonSchema());
});

test.each(['world-model', 'ace', 'kayba'])(
  '%s comes back equal, also by way of our own format',
  async (format) => {
    const ours = await exportText((await load(PLAYBOOK_FILES[format])).id);
    await wipe();
    expect(parsed(await exportText((await load(ours)).id, format))).toEqual(
      parsed(PLAYBOOK_FILES[format]),
    );
  },
);

test.each(FORMATS.flatMap((from) => FORMATS.map((to) => [from, to])))(
  'edited %s can be written as %s',
  async (from, to) => {
    const { id, entries } = await load(PLAYBOOK_FILES[from]);
    const [first, second] = entries;
    await editPlaybook(id, {
      op: 'edit',
      id: first.id,
      was: first.text,
      section: 'moved',
      text: 'Reworded',
      estimates: first.estimates,
    });
    await editPlaybook(id, { op: 'retire', id: second.id, retired: true });
    await editPlaybook(id, { op: 'add', section: 'new', text: 'helpful=yes\n\\## not a heading' });
    const [before, text] = [await getPlaybook(id), await exportText(id, to)];
    await wipe();

    const keepsRetired = to === 'playbook' || to === 'kayba';
    const essence = (playbook) =>
      playbook.entries
        .filter(({ retired }) => keepsRetired || !retired)
        .map(({ foreign, ...entry }) =>
          to === 'ace'
            ? {
                id: entry.id,
                text: entry.text,
                section: entry.section,
                counts: [entry.helpful, entry.harmful],
              }
            : entry,
        );
    expect(new Set(essence(await load(text)))).toEqual(new Set(essence(before)));
    expect(text).toContain('Reworded');
  },
);

describe('a world-model playbook', () => {
  test('its entries are marked by what they show, and only a learned rate at one power is an estimate', async () => {
    const { world, entries } = await load(PLAYBOOK_FILES['world-model']);
    expect(world).toBe('hot_pot');
    expect(entries.map(({ origin }) => origin).join(' ')).toBe(
      'measured measured constructed back-filled back-filled synthetic imported constructed constructed imported imported',
    );
    expect(entries.flatMap(({ estimates }) => estimates ?? [])).toEqual([
      { high: { mean: 2.4312, sd: 0.2113 } },
    ]);
    expect(entries[0].claimed).toEqual({ tier: 'HIGH', reason: 'The dial was left alone' });
    expect(entries.filter(({ reliability }) => reliability)).toEqual([]);
  });

  test('it comes back equal from a backup, which sorts its keys', async () => {
    const [first] = worldModel.observations;
    const beliefs = { ...first.beliefs, base_temp: 20 };
    const file = { observations: [{ ...first, beliefs, reliability: ' High. ' }] };
    await load(JSON.stringify(file));
    const saved = await backup();
    await wipe();
    const { id, entries } = await load(saved);
    expect(JSON.parse(await exportText(id, 'world-model'))).toEqual(file);
    expect(entries[0].claimed.tier).toBe('HIGH');
  });

  test('the variant with only observations gains no lists', async () => {
    const file = { domain: 'chem_tile', created: 'today', observations: [], metadata: {} };
    const { id, world } = await load(JSON.stringify(file));
    expect([world, JSON.parse(await exportText(id, 'world-model'))]).toEqual(['chem_tile', file]);
  });

  test('a changed estimate reaches its beliefs, and other fields stay', async () => {
    const { id, entries } = await load(PLAYBOOK_FILES['world-model']);
    const [{ text, section }] = entries;
    await editPlaybook(id, {
      op: 'edit',
      id: 'monday',
      was: text,
      text,
      section,
      estimates: { high: { mean: 3, sd: 1 } },
    });
    const { observations, owner } = JSON.parse(await exportText(id, 'world-model'));
    expect(observations[0]).toMatchObject({
      beliefs: { heating_rate_mean: { value: 3 } },
      bench: { room: 4 },
    });
    expect([observations.slice(1), owner]).toEqual([
      worldModel.observations.slice(1),
      'kitchen team',
    ]);
  });
});

describe('ACE text', () => {
  test('a bullet may have several lines', async () => {
    expect((await load(PLAYBOOK_FILES.ace)).entries).toMatchObject([
      { id: 'rul-00001', section: 'RULES', helpful: 3, harmful: 1 },
      { text: 'To find a rate:\n    wait(5)\n\n    [first, second] = readings' },
      { section: 'PITFALLS' },
    ]);
  });

  test.each(['## ONE\n\n## TWO\n', 'My notes\n\n## ONE\n[one-00001] No counters\n'])(
    '%j comes back as it was',
    async (text) => {
      expect(await exportText((await load(text)).id, 'ace')).toBe(text);
    },
  );

  test('a repeated id loses no bullet', async () => {
    const { entries } = await load('[a-00001] First\n[a-00001] Second');
    expect(entries.map(({ id }) => id)).toEqual(['a-00001', 'a-00001-2']);
  });
});

test('an older skillbook keeps its layout, and its index and counter follow edits', async () => {
  const { skills: bullets, ...rest } = kayba;
  const { id } = await load(JSON.stringify({ bullets, ...rest }));
  await editPlaybook(id, { op: 'delete', id: 'tone-00002' });
  await editPlaybook(id, { op: 'add', section: 'spare', text: 'Be brief.' });
  const file = JSON.parse(await exportText(id, 'kayba'));
  expect(Object.keys(file.bullets)).toEqual(['refunds-00001', 'refunds-00003', 'note-00004']);
  expect([file.sections, file.next_id]).toEqual([
    { refunds: kayba.sections.refunds, spare: ['note-00004'] },
    4,
  ]);
});

test.each([
  ['{"format":"faultline-playbook","version":2}', 'A newer Faultline'],
  [PLAYBOOK_FILES.playbook.replace('"old"', '"7"'), 'entries[3].id: "7" is used twice'],
  ['## A\n[a-00001] helpful=many harmful=0 :: Text', 'Line 2: Expected counters'],
  ['{"skills":{"a":{"section":"s"}}}', 'skills.a: content'],
  ['{"observations":[{"score":1}]}', 'observations[0].episode_id'],
  ['# Shopping\n\n## Fruit\nSee [pears](pears.md)', 'not recognised'],
  ['[a-1] x\n'.repeat(50_001), 'at most 50,000 entries'],
  [`{"troubleshooting":[${'1,'.repeat(50_000)}1]}`, 'at most 50,000 entries'],
  [gzipSync(`[a-1] ${'x'.repeat(31e6)}`), '30 million characters'],
])('an unusable playbook is refused with its cause (%#)', async (content, cause) => {
  expect((await importContent(content)).problems).toMatchObject([
    { message: expect.stringContaining(cause) },
  ]);
});

describe.each(Object.entries({ ...PLAYBOOK_FILES, ...EPISODE_FILES }))(
  'the reader of %s',
  (_name, text) => {
    test('a file as people save it reads like the clean one', async () => {
      const imported = (await importContent(text)).imported.map(({ id }) => ({ id, isNew: false }));
      expect(imported).not.toEqual([]);
      const variants = [
        `\ufeff${text.replaceAll('\n', '\r\n')}`,
        `\n\`\`\`\n${text}\`\`\`\n`,
        Buffer.from(`\ufeff${text}`, 'utf16le'),
        gzipSync(text),
      ];
      for (const variant of variants)
        expect(await importContent(variant)).toMatchObject({ imported, problems: [] });
    });

    test('damage gives a message and no write, or else whole items that open', async () => {
      // An import is named by its content, and much damage leaves that as it was.
      const opened = new Set();
      await fc.assert(
        fc.asyncProperty(damaged(text), async (content) => {
          await wipe();
          const { imported, problems } = await importContent(content);
          expect(problems.length).toBe(imported.length > 0 ? 0 : 1);
          if (problems.length > 0) {
            expect(problems[0].message).toMatch(/^(Line \d+: |The |This |Its )/);
            expect(await countRows()).toBe(0);
          }
          for (const { id, kind } of imported.filter((item) => !opened.has(item.id))) {
            opened.add(id);
            await (kind === 'run' ? report(id) : playbookPrompt(id, 100, 0));
            for (const format of kind === 'run' ? ['run'] : FORMATS)
              expect((await importContent(await exportText(id, format))).problems).toEqual([]);
          }
        }),
        { numRuns: 80 },
      );
    });
  },
);
