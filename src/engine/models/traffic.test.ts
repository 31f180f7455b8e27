import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { systemClock as clock } from '../core/system-clock';
import { Limiter } from './limiter';
import { trafficFor } from './traffic';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const NEVER = new AbortController().signal;
const TIMED_OUT = 'The call timed out.';

/** Each call is of another run, takes its time once sent, and may take 100 ms. There are two connections. */
async function play(baseUrl, times) {
  const pool = new Limiter(2);
  const withConnection = (_origin, _signal, work) => pool.run(work, () => false);
  const [began, sent] = [clock.now(), []];
  const calls = times.map((ms) => {
    const { inTurn, timeouts } = trafficFor({ baseUrl }, 8, {
      clock,
      isBrowser: true,
      withConnection,
    });
    return inTurn(NEVER, () =>
      timeouts.run(100, NEVER, async (signal) => {
        sent.push(clock.now() - began);
        await clock.sleep(ms, signal);
        return signal.aborted ? { fault: { message: 'Aborted.' } } : { completion: {} };
      }),
    );
  });
  await vi.runAllTimersAsync();
  return {
    sent,
    endings: (await Promise.all(calls)).map(({ fault }) => fault?.message ?? 'reply'),
  };
}

test('over HTTP/1.1 a call waits for a connection, and is timed from then', async () => {
  expect(await play('http://models.example', [90, 90, 90, 110])).toEqual({
    sent: [0, 0, 90, 90],
    endings: ['reply', 'reply', 'reply', TIMED_OUT],
  });
});

test('where the protocol is unknown a call goes at once, and is timed from its turn', async () => {
  expect(await play('https://models.example', [90, 90, 180, 200])).toEqual({
    sent: [0, 0, 0, 0],
    endings: ['reply', 'reply', 'reply', TIMED_OUT],
  });
});

test('a hosted provider has no queue', async () => {
  expect(await play('https://api.openai.com', [90, 90, 90, 110])).toEqual({
    sent: [0, 0, 0, 0],
    endings: ['reply', 'reply', 'reply', TIMED_OUT],
  });
});

test('calls to Ollama are timed one after another', async () => {
  const { timeouts } = trafficFor({ provider: 'ollama', baseUrl: 'http://localhost:11434' }, 8, {
    clock,
    isBrowser: false,
  });
  const calls = [90, 180, 300].map((ms) =>
    timeouts.run(100, NEVER, async (signal) => {
      await clock.sleep(ms, signal);
      return signal.aborted ? { fault: {} } : {};
    }),
  );
  await vi.runAllTimersAsync();
  expect((await Promise.all(calls)).map(({ fault }) => fault?.message)).toEqual([
    undefined,
    undefined,
    TIMED_OUT,
  ]);
});
