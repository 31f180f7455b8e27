import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../engine/core/schema/errors';

/** A lock from another machine, as in a restored CI cache, is nobody's. */
function holderOf(path: string): number | undefined {
  const [host, id] = readFileSync(path, 'utf8').split(' ');
  const pid = Number(id);
  if (host !== hostname() || !(pid > 0) || pid === process.pid) return undefined;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return pid;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM' ? pid : undefined;
  }
}

/** Keeps two commands from paying for one run. A lock that a killed command left is taken over. */
export function lock(file: string): () => void {
  const path = `${file}.lock`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${hostname()} ${process.pid}`, { flag: 'wx' });
    return () => rmSync(path, { force: true });
  } catch (error) {
    if (!existsSync(path)) throw new InputError(`${file} cannot be written. ${messageOf(error)}`);
  }
  const holder = holderOf(path);
  if (holder)
    throw new InputError(
      `Process ${holder} is playing this run already. If it is not, delete ${path}.`,
    );
  rmSync(path, { force: true });
  return lock(file);
}
