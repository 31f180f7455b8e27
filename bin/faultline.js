#!/usr/bin/env node
import { existsSync } from 'node:fs';

const COMMAND = new URL('../lib/main.js', import.meta.url);

if (existsSync(COMMAND)) {
  await import(COMMAND.href);
} else {
  console.error('faultline: It is not built. Run "npm run build" first.');
  process.exitCode = 1;
}
