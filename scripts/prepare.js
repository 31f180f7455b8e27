// Builds the lab for a tarball, or for an install from git. An install in the checkout needs no build.
import { realpathSync } from 'node:fs';

const { INIT_CWD: startedIn = '.', npm_command: command } = process.env;
const isOwnInstall =
  ['ci', 'install'].includes(command) && realpathSync(startedIn) === realpathSync('.');

if (!isOwnInstall) {
  await import('./install.js');
  const { build } = await import('vite');
  await build({ logLevel: 'warn' });
}
