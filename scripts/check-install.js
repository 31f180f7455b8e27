// Installs the last commit from git, as a user would, and tries it. That takes a whole install and build.
import { execSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const commit = execSync('git rev-parse HEAD', { encoding: 'utf8' }).trim();
const folder = mkdtempSync(join(tmpdir(), 'faultline-'));
const run = (command) => execSync(command, { cwd: folder, stdio: 'inherit' });
try {
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  copyFileSync('test/installed.js', join(folder, 'installed.js'));
  run(`npm install --no-audit --no-fund "git+${pathToFileURL('.')}#${commit}"`);
  run('node installed.js');
} finally {
  rmSync(folder, { recursive: true });
}
