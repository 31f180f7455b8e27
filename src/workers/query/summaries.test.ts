import { afterEach, expect, test, vi } from 'vitest';
import { EpisodeStore } from '../../store/episodes';
import { summariesOf } from './summaries';

const WON = { status: 'success' };
const FAULT = { status: 'not-scored', cause: 'provider' };

function emptyRun() {
  const store = new EpisodeStore(crypto.randomUUID());
  return {
    store,
    write: async (id, outcome) => store.save([{ summary: { id, outcome } }]),
    read: () => summariesOf({ shelf: store.key }),
  };
}

afterEach(() => vi.restoreAllMocks());

test('a scored opening is read from the store only once', async () => {
  const { write, read } = emptyRun();
  for (const id of [0, 1]) await write(id, WON);
  await read();
  await write(2, WON);
  const reads = vi.spyOn(EpisodeStore.prototype, 'summaries');
  expect((await read()).map(({ id }) => id)).toEqual([0, 1, 2]);
  expect(await reads.mock.results[0].value).toEqual([{ id: 2, outcome: WON }]);
});

test('what another writer finishes, retries or fills in is seen, and runs stay apart', async () => {
  const [{ store, write, read }, other] = [emptyRun(), emptyRun()];
  for (const change of [
    () => write(0, WON),
    () => write(3, WON),
    () => write(1, null),
    () => write(1, FAULT),
    () => write(2, WON),
    () => write(1, null),
    () => write(1, WON),
    async () => expect(await other.read()).toEqual([]),
  ]) {
    await change();
    const stored = await store.summaries();
    expect(await Promise.all([read(), read()])).toEqual([stored, stored]);
  }
});
