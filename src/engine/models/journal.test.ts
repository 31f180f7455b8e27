import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Journal } from './journal';

/** Each write waits until the test ends it. */
function heldJournal() {
  const writes = [];
  const write = (entries) =>
    new Promise((resolve, reject) => writes.push({ entries, resolve, reject }));
  const journal = new Journal([], { sleep: () => settle() }, write);
  return { journal, writes, written: () => writes.map(({ entries }) => entries) };
}

test('a reply is saved even if nothing follows it', async () => {
  const { journal, written } = heldJournal();
  journal.keep('reply');
  await settle();
  expect(written()).toEqual([['reply']]);
});

test('a reply and the reservation that follows it share one write', async () => {
  const { journal, writes, written } = heldJournal();
  journal.keep('reply');
  const reserved = journal.save();
  await settle();
  writes[0].resolve();
  await reserved;
  await settle();
  expect(written()).toEqual([['reply']]);
});

test('saves that come during a write share the next, and end only with it', async () => {
  const { journal, writes, written } = heldJournal();
  void journal.save();
  await settle();
  const ended = [];
  for (const reply of ['a', 'b']) {
    journal.keep(reply);
    void journal.save().then(() => ended.push(reply));
  }
  writes[0].resolve();
  await settle();
  expect([written(), ended]).toEqual([[[], ['a', 'b']], []]);
  writes[1].resolve();
  await settle();
  expect(ended).toEqual(['a', 'b']);
});

test('a reply whose write failed goes into the next, which reports its own failure', async () => {
  const { journal, writes, written } = heldJournal();
  journal.keep('a');
  await settle();
  journal.keep('b');
  const saving = journal.save();
  writes[0].reject(new Error('first'));
  await settle();
  writes[1].reject(new Error('second'));
  await expect(saving).rejects.toThrow('second');
  expect(written()).toEqual([['a'], ['a', 'b']]);
});
