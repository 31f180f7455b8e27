import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { test as base } from './fixtures';

const BIN = resolve('bin/faultline.js');

/** The built command, at work in a folder. It sees only the variables that it is given. */
export function commandIn(folder) {
  mkdirSync(folder, { recursive: true });
  function start(args, env = {}) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: folder, env });
    const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
    return {
      child,
      ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })),
    };
  }
  return {
    start,
    path: (name) => join(folder, name),
    write: (name, content) =>
      writeFileSync(
        join(folder, name),
        typeof content === 'string' ? content : JSON.stringify(content),
      ),
    run: (...args) => start(['run', ...args]).ended,
  };
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  command: ({}, use, testInfo) => use(commandIn(testInfo.outputPath())),
});
