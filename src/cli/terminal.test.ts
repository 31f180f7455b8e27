import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { EXIT, guardExit } from './terminal';

const failure = (code) => Object.assign(new Error(code), { code });

/** Plays the events on a stand-in for a process whose result is below the requirement. */
function exitCodeAfter(events) {
  const stream = () => Object.assign(new EventEmitter(), { write() {} });
  const fake = Object.assign(new EventEmitter(), { stdout: stream(), stderr: stream() });
  let exited;
  vi.stubGlobal('process', Object.assign(fake, { exit: (code) => (exited = code) }));
  try {
    guardExit();
    events(fake);
    process.exitCode = EXIT.belowRequirement;
    fake.emit('exit');
    return exited ?? process.exitCode;
  } finally {
    vi.unstubAllGlobals();
  }
}

test('a closed pipe changes no exit code, and a lost result or a crash has its own', () => {
  expect([
    exitCodeAfter(({ stdout }) => stdout.emit('error', failure('EPIPE'))),
    exitCodeAfter(({ stderr }) => stderr.emit('error', failure('EIO'))),
    exitCodeAfter(({ stdout }) => stdout.emit('error', failure('ENOSPC'))),
    exitCodeAfter((fake) => fake.emit('uncaughtException', new Error('A bug.'))),
  ]).toEqual([1, 1, 4, 4]);
});
