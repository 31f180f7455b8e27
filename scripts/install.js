// Installs the locked dependencies, unless they are already in place.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesOf = (file) => (existsSync(file) ? JSON.parse(readFileSync(file)).packages : {});

const installed = packagesOf('node_modules/.package-lock.json');
const outdated = Object.entries(packagesOf('package-lock.json')).some(
  ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
);

if (outdated) execSync('npm ci --include=dev', { stdio: 'inherit' });
