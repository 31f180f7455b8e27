/** What any version exported or stored must open, whole, in every later one. Never edit a sample. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { csvParse } from 'd3';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { importContent, wipe } from '../test/lab';
import { fillLab } from '../test/sample-lab';
import { dumpStore, readDump, restoreStore } from '../test/store-dump';
import { hashOf } from './engine/core/hash';
import { PLAYBOOK_FORMATS } from './engine/playbook/schema/formats';
import { ITEM_KINDS, ITEMS } from './engine/studies/items';
import {
  AUDIT_FORMATS,
  EXPORT_FORMATS,
  ITEM_FORMATS,
  TABLE_FORMATS,
} from './engine/studies/schema/files';
import { parseSpec, STUDY_IDS } from './engine/studies/schema/spec';
import { db } from './store/db';
import { rollBackImports } from './store/episodes';
import { getItem } from './store/items';
import { migrateReviews } from './store/migrate-reviews';
import { getPlaybook } from './store/playbooks';
import { episodeStoreOf, getRun } from './store/runs';
import { backup, exportFile } from './workers/query/exporting';
import { playbookHistory } from './workers/query/playbooks';
import { connectedModels, rememberedKeys } from './workers/query/providers';
import { episodes, list, report, reportOfAny, verify } from './workers/query/queries';
import { pending } from './workers/query/verdicts';

const PLAYBOOKS = Object.keys(PLAYBOOK_FORMATS);
const VARIANTS = [
  'adaptive',
  'remedies',
  'branch',
  'gated-branch',
  'tested',
  'paused',
  'paper-log',
  'cells',
  'ace',
  'asking',
  'chat',
  'amended',
  'ruled',
];

/** Each subject of `fillLab` with its formats. The first loses nothing, and the rest are written from it. */
const FORMATS_OF = {
  ...Object.fromEntries(
    STUDY_IDS.map((study) => [
      study,
      ['run-gz', 'run', 'spec', ...TABLE_FORMATS[study], ...(study === 'memory' ? PLAYBOOKS : [])],
    ]),
  ),
  ...Object.fromEntries(VARIANTS.map((subject) => [subject, ['run-gz']])),
  ...Object.fromEntries(
    ITEM_KINDS.map((kind) => [kind, Object.keys(ITEMS[kind].files ?? { run: true })]),
  ),
  playbook: PLAYBOOKS,
  traces: ['run-gz', 'run', ...Object.keys(AUDIT_FORMATS)],
};
const FORMATS = { ...AUDIT_FORMATS, ...EXPORT_FORMATS, ...PLAYBOOK_FORMATS, ...ITEM_FORMATS };

/** Raise it when a format changes by more than new fields or columns. Earlier samples stay, and must open. */
const EDITION = 'v1';
const BACKUP = `exports/${EDITION}.backup.faultline.jsonl.gz`;
const LINK = 'v1.spec-link.txt';
/** A set's review has moved out of its heading, and into a run of its own. */
const editionOf = (subject, format) =>
  subject === 'traces' && format.startsWith('run') ? 'v2' : EDITION;
const storeOf = (version) => `v${version}.store.json.gz`;

function sampleOf(subject, format) {
  const { suffix } = (subject === 'traces' && AUDIT_FORMATS[format]) || FORMATS[format];
  return `exports/${editionOf(subject, format)}.${subject}${suffix}`;
}

const read = (name) => readFileSync(`samples/${name}`);
const bytesOf = async (file) => Buffer.from(await file.arrayBuffer());

async function writeMissingSamples() {
  const keep = (name, bytes) =>
    existsSync(`samples/${name}`) || writeFileSync(`samples/${name}`, bytes);
  await wipe();
  const ids = await fillLab();
  keep(storeOf(db.verno), await dumpStore());
  keep(BACKUP, await bytesOf(await backup()));
  for (const [subject, [whole]] of Object.entries(FORMATS_OF))
    keep(sampleOf(subject, whole), await bytesOf(await exportFile(ids[subject], whole)));
  for (const [subject, formats] of Object.entries(FORMATS_OF)) {
    const id = await openSubject(subject);
    for (const format of formats)
      keep(sampleOf(subject, format), await bytesOf(await exportFile(id, format)));
  }
}

async function openSubject(subject) {
  await wipe();
  const { imported } = await importContent(read(sampleOf(subject, FORMATS_OF[subject][0])));
  return imported[0].id;
}

const digest = (content) => hashOf(content).slice(0, 12);

/** What is kept of each kind, to compare with. */
const CONTENT_OF = {
  async run(id) {
    const run = await getRun(id);
    const [events, journal] = [[], []];
    for await (const episode of episodeStoreOf(run).episodes()) {
      events.push(...episode.events);
      journal.push(...episode.journal);
    }
    const { scored, notScored, spentUsd } = await report(id);
    const { episodes: verified, mismatches } = await verify(id);
    return {
      title: run.title,
      status: run.status,
      ...{ scored, notScored, spentUsd, verified, mismatches },
      successes: (await episodes(id)).filter(({ outcome }) => outcome?.status === 'success').length,
      asks: (await pending(id)).length,
      events: events.length,
      savedReplies: journal.length,
      digest: digest([events, journal]),
    };
  },
  async playbook(id) {
    const versions = [];
    for (const { version, summary } of (await playbookHistory(id)).reverse()) {
      const { entries } = await getPlaybook(id, version);
      const marked = entries.map(
        (one) => `${one.id} ${one.origin} +${one.helpful} -${one.harmful}`,
      );
      versions.push({ summary, entries: marked.join(', '), digest: digest(entries) });
    }
    return { versions };
  },
  async traces(id) {
    const { size, writes, review } = await reportOfAny(id);
    return {
      size,
      writes: writes.map(({ tool, flagged }) => (flagged ? `${tool}, flagged` : tool)),
      opinions: review && { n: review.wrong.n, wrong: review.wrong.k, unsure: review.unsure },
    };
  },
  async item(id) {
    const { title, arms, pairs, tools, rules, text } = (await getItem(id)).content;
    return {
      title,
      text,
      parts: (arms ?? pairs ?? tools ?? rules)?.map((one) => one.name ?? one.id),
    };
  },
};

async function contentOfLab() {
  const found = [];
  for (const { id, kind } of await list())
    found.push(JSON.stringify({ kind, ...(await (CONTENT_OF[kind] ?? CONTENT_OF.item)(id)) }));
  return found.sort();
}

function recordsIn(name, bytes) {
  const text = String(name.endsWith('.gz') ? gunzipSync(bytes) : bytes);
  if (name.endsWith('.csv')) return [...csvParse(text)];
  if (name.endsWith('.json')) return [JSON.parse(text)];
  if (name.endsWith('.yaml')) return [parseYaml(text)];
  const lines = text.trim().split('\n');
  return /\.(txt|md)$/.test(name) ? lines : lines.map((line) => JSON.parse(line));
}

if (process.env.WRITE_SAMPLES) await writeMissingSamples();
beforeEach(wipe);

test('every format, database version and table has a sample', () => {
  expect(new Set(Object.values(FORMATS_OF).flat())).toEqual(new Set(Object.keys(FORMATS)));
  const wanted = [
    BACKUP,
    ...Array.from({ length: db.verno }, (_, index) => storeOf(index + 1)),
    ...Object.entries(FORMATS_OF).flatMap(([subject, formats]) =>
      formats.map((format) => sampleOf(subject, format)),
    ),
  ];
  const missing = wanted.filter((name) => !existsSync(`samples/${name}`));
  expect(missing, 'WRITE_SAMPLES=1 writes what is missing').toEqual([]);

  const { rows } = readDump(read(storeOf(db.verno)));
  const empty = db.tables.map(({ name }) => name).filter((name) => !rows[name]?.length);
  expect(empty, 'fillLab must put a row into each table').toEqual([]);
});

const ALL = readdirSync('samples', { recursive: true })
  .map((name) => name.replaceAll('\\', '/'))
  // The command's own tests open its journal.
  .filter((name) => name.includes('.') && !name.endsWith('.journal'))
  .sort();
const isStore = (name) => name.includes('.store.');
/** Only a collapse run's episodes and cells are read back from CSV, and nothing from a fine-tuning file. */
const isWriteOnly = (name) =>
  /\.(csv|finetune\.jsonl)$/.test(name) && !/collapse\.(episodes|cells)/.test(name);

test.each(
  ALL.filter((name) => !isStore(name) && !isWriteOnly(name) && !name.endsWith('-link.txt')),
)('%s opens', async (name) => {
  expect((await importContent(read(name))).problems).toEqual([]);
  expect(await contentOfLab()).toMatchSnapshot();
});

test.each(ALL.filter(isStore))('the database %s opens', async (name) => {
  await restoreStore(read(name), parseInt(name.slice(1)));
  const downloads = await db.downloads.toArray();
  const rest = {
    keys: await rememberedKeys(),
    ...((await db.models.count()) > 0 && { models: await connectedModels() }),
    downloads: downloads.map(({ key, bytes }) => [key, bytes.byteLength]),
  };
  await migrateReviews();
  await rollBackImports();
  expect(await db.staging.count()).toBe(0);
  expect([...(await contentOfLab()), JSON.stringify(rest)]).toMatchSnapshot();
});

test.each(Object.entries(FORMATS_OF))(
  'the sample %s is still written with every kept field and value',
  async (subject, formats) => {
    const id = await openSubject(subject);
    for (const format of formats) {
      const name = sampleOf(subject, format);
      const written = await bytesOf(await exportFile(id, format));
      expect(recordsIn(name, written), name).toMatchObject(recordsIn(name, read(name)));
    }
  },
);

test('a link to a spec opens', async () => {
  // The router reads one address here, so its runes need not be reactive.
  const page = { hash: String(read(LINK)).trim(), addEventListener() {} };
  const plain = (value) => value;
  const globals = { $state: plain, $derived: plain, location: page, window: page };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  onTestFinished(vi.unstubAllGlobals);
  const { route, to } = await import('./ui/router.svelte');

  expect(to.setup({ spec: route.text('spec') })).toBe(page.hash);
  expect(parseSpec(JSON.parse(route.text('spec')))).toMatchObject(
    JSON.parse(read('exports/v1.collapse.spec.json')),
  );
});
