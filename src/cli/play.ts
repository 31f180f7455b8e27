/** Plays a stored run in this process, with its progress on stderr and Ctrl-C as a pause. */
import { messageOf } from '../engine/core/schema/errors';
import type { Halt } from '../engine/core/schema/halt';
import { Runner, type RunnerHost } from '../engine/run/runner';
import type { Resumption } from '../engine/run/schema/run';
import { network } from './network';
import { EXIT, say, sayForNow } from './terminal';
import { progressLine } from './wording';

const PAUSED: Halt = { cause: 'user', message: 'Paused on request.' };
const PROGRESS_MS = process.stderr.isTTY ? 250 : 10_000;
/** One Ctrl-C arrives twice when npm passes it on. */
const ECHO_MS = 500;
const SIGNALS = ['SIGINT', 'SIGTERM'];

export async function play(
  host: Pick<RunnerHost, 'study' | 'store' | 'keys' | 'loadTrace'>,
  resumption: Resumption,
): Promise<void> {
  let lastNotice = { text: '', at: 0 };
  /** Many calls meet the same fault at once. */
  const notify = (text: string): void => {
    if (text === lastNotice.text && Date.now() - lastNotice.at < 10_000) return;
    lastNotice = { text, at: Date.now() };
    say(text);
  };
  const runner = new Runner(await host.store.load(), {
    ...host,
    network,
    embed: () => Promise.reject(new Error('Only the page has the embedding model.')),
    onSignal(signal) {
      if (signal.type === 'retrying') notify(signal.message);
      if (signal.type === 'stuck') notify(signal.halt.message);
    },
  });

  let pausedAt: number | undefined;
  const interrupt = (): void => {
    if (pausedAt === undefined) {
      pausedAt = Date.now();
      say('Pausing, once the calls in flight are saved. Press Ctrl-C again to drop them.');
      runner.stop(PAUSED).catch((error: unknown) => say(messageOf(error)));
    } else if (Date.now() - pausedAt > ECHO_MS) {
      say('Stopped. The same command goes on from the saved replies.');
      process.exit(EXIT.paused);
    }
  };

  await runner.begin(resumption);
  // They stay until the process ends, so that a late Ctrl-C does not cut the run's file short.
  for (const signal of SIGNALS) process.on(signal, interrupt);
  const showProgress = (): void => sayForNow(progressLine(runner.progress, runner.ledger));
  const ticking = setInterval(showProgress, PROGRESS_MS);
  await runner.play().finally(() => clearInterval(ticking));
}
