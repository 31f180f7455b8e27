/** What the runner relies on, of every store. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range } from 'd3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { network, useBench } from '../../../test/lab';
import { FileRunStore } from '../../cli/file-store';
import { DexieRunStore } from '../../store/run-store';
import { getRun } from '../../store/runs';
import { add, draft } from '../../workers/query/runs';
import { studyOf } from '../studies';
import { Runner } from './runner';

const bench = useBench();

/** Each stores a run, and gives a function that opens it as a program that has just started would. */
const STORES = {
  async IndexedDB(run) {
    await add(run);
    return async () => {
      const store = new DexieRunStore(await getRun(run.id));
      await store.load();
      return store;
    };
  },
  async file(run) {
    const folder = mkdtempSync(join(tmpdir(), 'faultline-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const open = async () => {
      const store = await FileRunStore.open(join(folder, 'journal'));
      onTestFinished(() => store.close());
      return store;
    };
    await (await open()).saveRun(run);
    return open;
  },
};

const WON = { status: 'success' };
const FAULT = { status: 'not-scored', cause: 'refusal', detail: '' };
const said = (...texts) => texts.map((text) => ({ type: 'say', role: 'user', text }));
const entry = (episode, call, text = '') => ({
  episode,
  step: 0,
  call,
  requestHash: '',
  reply: { text },
});
const meter = (usd) => ({
  ledger: { spent: { usd, tokens: 1 }, held: { usd: 0, tokens: 0 } },
  activeMs: 5,
});
const episode = (id, outcome, from = undefined, events = []) => ({
  summary: { id, outcome },
  part: from === undefined ? undefined : { from, events },
});

describe.each(Object.keys(STORES))('a run in %s', (kind) => {
  async function setUp(spec = {}) {
    const run = await draft(spec);
    const open = await STORES[kind](run);
    return { run, open, store: await open() };
  }

  test('begins with nothing but itself', async () => {
    const { run, store } = await setUp();
    expect(await store.load()).toMatchObject({ run, summaries: [], journal: [] });
    expect(await store.events(0)).toEqual([]);
  });

  test('keeps changes and the meter, neither over the other', async () => {
    const { open, store } = await setUp();
    await store.saveReplies([], meter(1));
    await store.update({ status: 'running', halt: null });
    await store.saveReplies([], meter(2));
    await store.update({ keyedOrigins: ['a'] });
    expect((await (await open()).load()).run).toMatchObject({
      status: 'running',
      halt: null,
      keyedOrigins: ['a'],
      ...meter(2),
    });
  });

  test("joins an episode's parts, replaces them from 0, and keeps them under a new summary", async () => {
    const { open, store } = await setUp();
    await store.saveEpisodes([
      episode(7, null, 0, said('a', 'é\u2028\n')),
      episode(2, WON, 0, said('other')),
    ]);
    await store.saveEpisodes([episode(7, null, 2, said('c'))]);
    expect(await store.events(7)).toEqual(said('a', 'é\u2028\n', 'c'));

    const reopened = await open();
    await reopened.saveEpisodes([episode(7, FAULT, 0, said('anew'))]);
    await reopened.saveEpisodes([episode(7, null)]);
    const last = await open();
    expect([await last.events(7), await last.events(2)]).toEqual([said('anew'), said('other')]);
    expect((await last.load()).summaries).toEqual([
      { id: 2, outcome: WON },
      { id: 7, outcome: null },
    ]);
  });

  test('gives each of many episodes that were saved together its own events', async () => {
    const { open, store } = await setUp();
    await store.saveEpisodes([episode(60, null, 0, said('begun'))]);
    const ids = [...range(130), 140, 139];
    const eventsOf = (id) => said(`line\n${id}`);
    await store.saveEpisodes(ids.map((id) => episode(id, id === 5 ? FAULT : WON, 0, eventsOf(id))));
    await store.saveEpisodes([episode(5, WON, 0, eventsOf(5)), episode(130, null)]);

    const reopened = await open();
    for (const id of ids) expect(await reopened.events(id)).toEqual(eventsOf(id));
    expect(await reopened.events(130)).toEqual([]);
  });

  test('keeps the last reply under each key, until its episode is scored', async () => {
    const { open, store } = await setUp();
    await store.saveReplies(
      [entry(0, 'plan'), entry(1, 'plan', 'stale'), entry(2, 'plan')],
      meter(1),
    );
    await store.saveReplies([entry(1, 'plan', 'new\u2028')], meter(2));
    await store.saveEpisodes([episode(0, WON, 0), episode(1, FAULT, 0)]);
    await (await open()).saveEpisodes([episode(2, WON, 0)]);
    expect((await (await open()).load()).journal).toEqual([entry(1, 'plan', 'new\u2028')]);
  });

  test.each([
    ['collapse', ({ model }) => model.spec({ episodes: 3 })],
    [
      'memory',
      ({ model: { model } }) => ({
        study: 'memory',
        sequences: 1,
        episodes: 3,
        actions: 3,
        questions: 1,
        arms: [{ agent: { kind: 'ace', model }, memory: 'ace' }],
      }),
    ],
  ])('lets a %s run stop at any call and go on, paying once for each reply', async (_, specOf) => {
    async function playStoppingEvery(calls) {
      const { run, open } = await setUp(specOf(bench));
      const study = await studyOf(run);
      bench.model.calls.length = 0;
      for (let starts = 1; ; starts++) {
        const store = await open();
        const runner = new Runner(await store.load(), {
          study,
          store,
          keys: {},
          network,
          onSignal() {},
        });
        bench.model.handle = async (call) => {
          if (bench.model.calls.length % calls === 0)
            await runner.stop({ cause: 'user', message: '' });
          call.reply();
        };
        await runner.begin({});
        await runner.play();
        const saved = await store.load();
        if (saved.run.status !== 'done') continue;
        const { spentTokens, scored } = study.report(saved.run, saved.summaries, {});
        const prompts = bench.model.calls.map(({ user }) => user).sort();
        return { starts, played: { spentTokens, scored, prompts, journal: saved.journal } };
      }
    }
    const [straight, halting] = [await playStoppingEvery(Infinity), await playStoppingEvery(4)];
    expect(halting.starts).toBeGreaterThan(2);
    expect(halting.played).toEqual({ ...straight.played, scored: 3, journal: [] });
  });
});
