import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';
import { listen } from '../test/listen';
import { WINDOW, type Tab } from './tab';

/** Starts WebKitGTK's driver on a display of its own, since it has no headless mode. */
async function startDriver(): Promise<{ origin: string; stop(): void }> {
  const { origin, close } = await listen(() => {});
  close();
  const command = ['--auto-servernum', 'WebKitWebDriver', `--port=${new URL(origin).port}`];
  // A process group, so that the display and the browser end with the driver.
  const driver = spawn('xvfb-run', command, { detached: true, stdio: 'ignore' });
  const stop = (): void => void process.kill(-driver.pid);
  try {
    await once(driver, 'spawn');
    await expect(() => fetch(`${origin}/status`)).toPass({ timeout: 20_000 });
  } catch (cause) {
    if (driver.pid && driver.exitCode === null) stop();
    throw new Error('WebKit did not start. Install webkit2gtk-driver, xvfb and xauth.', { cause });
  }
  return { origin, stop };
}

/** WebKitGTK, through plain WebDriver. */
export async function openWebKit(): Promise<Tab> {
  const { origin, stop } = await startDriver();
  async function send(path: string, body?: object, method = body ? 'POST' : 'GET') {
    const response = await fetch(`${origin}/session${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  // A script may take as long as its test.
  const capabilities = { alwaysMatch: { timeouts: { script: 600_000 } } };
  const { sessionId: id } = await send('', { capabilities }).catch((error) => {
    stop();
    throw error;
  });
  await send(`/${id}/window/rect`, WINDOW);
  return {
    goto: (url) => send(`/${id}/url`, { url }),
    reload: () => send(`/${id}/refresh`, {}),
    evaluate: (work, ...args) =>
      send(`/${id}/execute/sync`, { script: `return (${work})(...arguments)`, args }),
    screenshot: async () => Buffer.from(await send(`/${id}/screenshot`), 'base64'),
    close: () => send(`/${id}`, undefined, 'DELETE').finally(stop),
  };
}
