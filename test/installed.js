// Run in a folder where the package is installed. It fails unless the library and the command work there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createGate } from 'faultline/gate';

const rules = `format: faultline-rules
version: 1
rules:
  - { id: small, tool: pay, require: args.amount < 100, message: That is too much. }`;
const messages = [{ role: 'user', content: 'Pay 500.' }];
const call = { name: 'pay', arguments: '{"amount": 500}' };
const { decision, reasons } = await createGate({ rules }).check(messages, call);
assert.deepEqual([decision, reasons], ['deny', ['That is too much.']]);

const require = createRequire(import.meta.url);
const { exports, dependencies } = require('faultline/package.json');
assert.equal(dependencies, undefined);
assert.equal(require('faultline/gate').createGate, createGate);
assert.ok(existsSync(require.resolve(`faultline/${exports['./gate'].types.slice(2)}`)));

const asked = { role: 'assistant', tool_calls: [{ id: 'c', function: call }] };
writeFileSync('chat.json', JSON.stringify([...messages, asked]));
writeFileSync('rules.yaml', rules);
const command = require.resolve('faultline/bin/faultline.js');
const printed = execFileSync(
  process.execPath,
  [command, 'audit', 'chat.json', '--rules', 'rules.yaml'],
  { encoding: 'utf8', stdio: 'pipe' },
);
assert.match(printed, /Rule small: broken by 1 call/);
console.log('The library and the command work.');
