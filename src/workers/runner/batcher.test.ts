import { expect, test } from 'vitest';
import { Batcher } from './batcher';

function held() {
  const batches = [];
  const batcher = new Batcher(
    (items) => new Promise((resolve, reject) => batches.push({ items, resolve, reject })),
  );
  return { batcher, batches };
}
const settle = () => new Promise((resolve) => setTimeout(resolve));

test('what comes during a batch shares the next, and waits for it', async () => {
  const { batcher, batches } = held();
  const done = [];
  const add = (item) => batcher.add(item).then(() => done.push(item));
  add('a');
  await settle();
  add('b');
  add('c');
  await settle();
  expect(batches.map(({ items }) => items)).toEqual([['a']]);

  batches[0].resolve();
  await settle();
  expect([done, batches[1].items]).toEqual([['a'], ['b', 'c']]);
});

test('a failed batch fails its own items alone', async () => {
  const { batcher, batches } = held();
  const first = batcher.add('a');
  await settle();
  const second = batcher.add('b');
  batches[0].reject(new Error('No room'));
  await expect(first).rejects.toThrow('No room');
  await settle();
  batches[1].resolve();
  await expect(second).resolves.toBeUndefined();
});
