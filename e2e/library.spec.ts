import { execSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { generateText, stepCountIs, tool } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import OpenAI from 'openai';
import { z } from 'zod';
import { listen } from '../test/listen';
import { expect, test } from './fixtures';

const RULES = `format: faultline-rules
version: 1
rules:
  - id: pending
    tool: cancel_order
    require: record(args.order_id).status.matches('^pend')
    message: Only a pending order can be cancelled.
  - id: once
    tool: cancel_order
    require: "!calls.exists(c, c.tool == 'cancel_order' && c.args == args && !c.failed)"
    message: That order has been cancelled already.`;
const SYSTEM = 'You look after orders.';
const REQUEST = { role: 'user', content: 'Cancel what you can of my orders.' };
const ORDERS = [
  { order_id: 'OR-100', status: 'pending' },
  { order_id: 'OR-200', status: 'shipped' },
];
const cancel = (order_id) => ({ name: 'cancel_order', arguments: JSON.stringify({ order_id }) });
/** The model invents an id, insists on it, breaks a rule, and sends one call twice. */
const TURNS = [
  [{ name: 'list_orders', arguments: '{}' }],
  [cancel('OR-777')],
  [cancel('OR-777')],
  [cancel('OR-200'), cancel('OR-100'), cancel('OR-100')],
];
const TOLD = [
  /OR-100/,
  /No request, instruction or result/,
  /No request, instruction or result/,
  /Only a pending order/,
  /Cancelled/,
  /cancelled already/,
].map((pattern) => expect.stringMatching(pattern));

test('the example on the openai SDK runs only what the gate allows', async ({ model }) => {
  const { guardedAgent } = await import('../examples/openai-loop');
  model.handle = (call) => call.reply({ text: 'Done.', calls: TURNS[call.number - 1] });
  const cancelled = [];
  const agent = guardedAgent({
    client: new OpenAI({ baseURL: model.model.baseUrl, apiKey: 'none' }),
    model: 'scripted',
    tools: ['list_orders', 'cancel_order'].map((name) => ({
      type: 'function',
      function: { name, parameters: { type: 'object' } },
    })),
    rules: RULES,
    run: (name, args) => (name === 'list_orders' ? ORDERS : cancelled.push(args) && 'Cancelled.'),
  });
  expect(await agent([{ role: 'system', content: SYSTEM }, REQUEST])).toBe('Done.');
  expect(cancelled).toEqual([{ order_id: 'OR-100' }]);
  const results = model.calls.at(-1).heard.filter(({ isResult }) => isResult);
  expect(results.map(({ text }) => text)).toEqual(TOLD);
});

test('the example on the AI SDK runs only what the gate allows', async () => {
  const { guarded } = await import('../examples/ai-sdk-tools');
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const turn = model.doGenerateCalls.length - 1;
      const calls = TURNS[turn]?.map(({ name, arguments: input }, place) => ({
        type: 'tool-call',
        toolCallId: `c${turn}-${place}`,
        toolName: name,
        input,
      }));
      return {
        content: calls ?? [{ type: 'text', text: 'Done.' }],
        finishReason: { unified: calls ? 'tool-calls' : 'stop' },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
  const cancelled = [];
  const tools = {
    list_orders: tool({ inputSchema: z.object({}), execute: () => ORDERS }),
    cancel_order: tool({
      inputSchema: z.object({ order_id: z.string() }),
      execute: (args) => cancelled.push(args) && 'Cancelled.',
    }),
  };
  const { text } = await generateText({
    model,
    system: SYSTEM,
    messages: [REQUEST],
    tools: guarded(tools, { system: SYSTEM, rules: RULES }),
    stopWhen: stepCountIs(10),
  });
  expect([text, cancelled]).toEqual(['Done.', [{ order_id: 'OR-100' }]]);
  const results = model.doGenerateCalls.at(-1).prompt.filter(({ role }) => role === 'tool');
  expect(
    results.flatMap(({ content }) => content.map(({ output }) => JSON.stringify(output))),
  ).toEqual(TOLD);
});

test('it runs in a page whose policy allows no eval', async ({ page }) => {
  const files = {
    '/': '<script type="module" src="main.js"></script>',
    '/main.js': `
      const violations = [];
      addEventListener('securitypolicyviolation', ({ blockedURI }) => violations.push(blockedURI));
      const { createGate } = await import('./index.js');
      const { broken } = await createGate({ rules: ${JSON.stringify(RULES)} }).check(
        [{ role: 'tool', content: ${JSON.stringify(JSON.stringify(ORDERS))} }],
        ${JSON.stringify(cancel('OR-200'))},
      );
      setTimeout(() => (document.body.textContent = JSON.stringify({ broken, violations })));`,
    '/favicon.ico': '',
  };
  const server = await listen(({ url }, response) => {
    response.writeHead(200, {
      'content-type': url === '/' ? 'text/html' : 'text/javascript',
      'content-security-policy': "script-src 'self'",
    });
    response.end(files[url] ?? readFileSync(`lib/gate${url}`));
  });
  try {
    await page.goto(server.origin);
    await expect(page.locator('body')).toHaveText('{"broken":["pending"],"violations":[]}');
  } finally {
    server.close();
  }
});

// eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
test("it works from the tarball, and its types take the SDKs' own", async ({}, testInfo) => {
  // Packing the checkout itself would build again, under the other tests.
  const { scripts, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  const [source, user] = ['source', 'user'].map((name) => testInfo.outputPath(name));
  for (const folder of ['bin', 'lib']) cpSync(folder, `${source}/${folder}`, { recursive: true });
  writeFileSync(`${source}/package.json`, JSON.stringify(manifest));
  cpSync('examples', user, { recursive: true });
  for (const name of ['consumer.ts', 'installed.js']) cpSync(`test/${name}`, `${user}/${name}`);
  writeFileSync(`${user}/package.json`, '{"type": "module"}');
  const compilerOptions = { strict: true, module: 'nodenext', noEmit: true, skipLibCheck: true };
  writeFileSync(`${user}/tsconfig.json`, JSON.stringify({ compilerOptions }));

  const inUser = { cwd: user, encoding: 'utf8' };
  const tarball = execSync('npm pack ../source --silent', inUser).trim();
  execSync(`npm install --offline --no-audit --no-fund ./${tarball}`, inUser);
  const node = (...args) => spawnSync(process.execPath, args, inUser);
  expect(node('installed.js')).toMatchObject({ status: 0 });
  expect(node(resolve('node_modules/typescript/bin/tsc'))).toMatchObject({ status: 0, stdout: '' });
});
