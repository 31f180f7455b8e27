import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, labOf, test } from './fixtures';

const BIN = 'bin/faultline.js';
const attempt = (...args) => spawnSync(process.execPath, [BIN, ...args], { encoding: 'utf8' });

test('the command serves a working lab, and says when its port is taken', async ({ page }) => {
  const server = spawn(process.execPath, [BIN, '--port', '0']);
  try {
    const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await once(server.stdout, 'data'));
    await page.goto(url);
    const id = await labOf(page).finish({ sc: [5], dd: [1], episodes: 2 });
    expect((await labOf(page).report(id)).scored).toBe(2);
    expect((await page.request.get(`${url}..%2fpackage.json`)).status()).toBe(404);
    expect(attempt('--port', port)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is in use'),
    });
  } finally {
    server.kill();
  }
});

test('it explains itself, and refuses what it does not know', () => {
  expect(attempt('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('127.0.0.1:4747'),
  });
  expect(attempt('--port', 'x')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('takes a number'),
  });
  expect(attempt('--host')).toMatchObject({ status: 1, stderr: expect.stringContaining('Usage') });
});
