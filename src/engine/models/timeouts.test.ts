import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { systemClock } from '../core/system-clock';
import { Timeouts } from './timeouts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const NEVER = new AbortController().signal;

/** Gives how each call ended, if it takes until its time and may take 100 ms. */
async function endingsOf(timeouts, times) {
  const endings = times.map((ms) =>
    timeouts.run(100, NEVER, async (signal) => {
      await systemClock.sleep(ms, signal);
      return signal.aborted ? { fault: { message: 'Aborted.' } } : { completion: {} };
    }),
  );
  await vi.runAllTimersAsync();
  return (await Promise.all(endings)).map(({ fault }) => fault?.message ?? 'reply');
}

test('time in a queue for two connections does not count', async () => {
  const queued = [90, 90, 180, 180, 270, 270];
  expect(await endingsOf(new Timeouts(systemClock, 2), queued)).toEqual(Array(6).fill('reply'));
  expect((await endingsOf(new Timeouts(systemClock), queued)).at(-1)).toBe('The call timed out.');
});

test('a call that hangs still times out, once those before it have ended', async () => {
  expect(await endingsOf(new Timeouts(systemClock, 2), [50, 50, 10, 160, 140])).toEqual([
    'reply',
    'reply',
    'reply',
    'The call timed out.',
    'reply',
  ]);
});
