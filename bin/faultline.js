#!/usr/bin/env node
// Serves the built lab on loopback.
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';

/** Stored data belongs to the origin, so the port must never drift. */
const DEFAULT_PORT = 4747;
const HOST = '127.0.0.1';
const DIST = fileURLToPath(new URL('../dist', import.meta.url));

const HELP = `Usage: faultline [--port N]

Serves the Faultline lab at http://${HOST}:${DEFAULT_PORT}, to this machine alone.

  -p, --port N   Use another port. The browser keeps stored runs by port.
  -h, --help     Show this text.`;

function fail(message) {
  console.error(`faultline: ${message}`);
  process.exit(1);
}

function readOptions() {
  const options = {
    port: { type: 'string', short: 'p', default: String(DEFAULT_PORT) },
    help: { type: 'boolean', short: 'h' },
  };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return fail(`${error.message}\n\n${HELP}`);
  }
}

function serve(port) {
  if (!/^\d+$/.test(port) || port > 65_535)
    fail(`--port takes a number up to 65535, not "${port}".`);
  if (!existsSync(`${DIST}/index.html`)) fail('The lab is not built. Run "npm run build" first.');
  // Everything is revalidated, so that an upgrade is seen at once.
  const server = createServer(sirv(DIST, { dev: true, etag: true }));
  server.on('error', ({ code, message }) =>
    fail(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. If Faultline is running there, open it. On another --port you will not see the runs stored for this one.`
        : message,
    ),
  );
  server.listen(Number(port), HOST, () =>
    console.log(`Faultline is at http://${HOST}:${server.address().port}/`),
  );
}

const { port, help } = readOptions();
if (help) console.log(HELP);
else serve(port);
