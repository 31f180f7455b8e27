/** Serves the built lab on loopback. */
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { InputError, messageOf } from '../engine/core/schema/errors';
import { readArguments, say } from './terminal';

/** Stored data belongs to the origin, so the port must never drift. */
const DEFAULT_PORT = 4747;
const HOST = '127.0.0.1';

const HELP = `Usage: faultline [--port N]
       faultline run SPEC [--out FILE] [--json]
       faultline audit FILES… [--rules FILE] [--json]
       faultline presets [ID]

Serves the Faultline lab at http://${HOST}:${DEFAULT_PORT}, to this machine alone.

  -p, --port N   Use another port. The browser keeps stored runs by port.
  -h, --help     Show this text.

"faultline run" plays a spec without a browser; see "faultline run --help".
"faultline audit" replays logged traces through the gate; see "faultline audit --help".
"faultline presets" lists the presets, or prints the spec of one.`;

function fail(error: unknown): void {
  say(`faultline: ${messageOf(error)}`);
  process.exitCode = 1;
}

function listen(port: string): void {
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new InputError(`--port takes a number up to 65535, not "${port}".`);
  const site = fileURLToPath(new URL('../dist', import.meta.url));
  // Everything is revalidated, so that an upgrade is seen at once.
  const server = createServer(sirv(site, { dev: true, etag: true }));
  server.on('error', (error: NodeJS.ErrnoException) =>
    fail(
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use. If Faultline is running there, open it. On another --port you will not see the runs stored for this one.`
        : error,
    ),
  );
  server.listen(Number(port), HOST, () =>
    console.log(`Faultline is at http://${HOST}:${(server.address() as AddressInfo).port}/`),
  );
}

export function serve(args: string[]): void {
  const options = {
    port: { type: 'string', short: 'p', default: String(DEFAULT_PORT) },
    help: { type: 'boolean', short: 'h' },
  } as const;
  try {
    const { port, help } = readArguments({ args, options }, HELP).values;
    if (help) console.log(HELP);
    else listen(port);
  } catch (error) {
    fail(error);
  }
}
