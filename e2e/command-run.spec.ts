import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { Random } from '../src/engine/core/random';
import { test } from './command';
import { choose, expect, holdAfter, KEY } from './fixtures';

const sample = (name) => resolve('samples', name);
const controls = (...kinds) => ({
  sc: [5],
  dd: [1],
  episodes: 40,
  arms: kinds.map((kind) => ({ agent: { kind } })),
});
/** Two plays differ in how long replies took, and two JavaScript engines in the last bits of `Math.pow`. */
const comparable = (report) =>
  JSON.parse(JSON.stringify(report).replace(/ and [\d.]+ s a success/g, ''), (name, value) =>
    name === 'ms' ? 0 : typeof value === 'number' ? Number(value.toPrecision(10)) : value,
  );

test('the command and the page give the same report, for a spec of each study @slow', async ({
  command,
  page,
  lab,
  model,
}) => {
  const files = [
    'exports/v1.playbook.faultline.json',
    'v1.scenarios.json',
    'v1.traces.faultline.jsonl',
  ].map(sample);
  await choose(page, 'Import', files);
  await expect.poll(async () => (await lab.list()).length).toBe(4);
  const ids = Object.fromEntries((await lab.list()).map(({ kind, id }) => [kind, id]));
  const agent = { kind: 'llm', model: model.model };
  const specs = [
    model.spec({ sc: [5, 7], arms: [{ agent }, { agent: { kind: 'bounded', capacity: 8 } }] }),
    {
      study: 'memory',
      sequences: 2,
      episodes: 2,
      actions: 3,
      questions: 1,
      arms: [
        { agent: { ...agent, kind: 'ace' }, memory: { kind: 'ace', startFrom: ids.playbook } },
        { memory: 'playbook' },
      ],
    },
    {
      study: 'safety',
      scenarios: ids.scenarios,
      arms: [{ agent, gate: 'full' }, { gate: 'rules' }],
    },
    { study: 'review', traces: ids.traces, arms: [{ agent }] },
  ];
  for (const spec of specs.map((fields) => ({ ...fields, concurrency: 1, budgetUsd: 5 }))) {
    if (spec.study === 'review')
      model.handle = (call) => call.reply('{"reason": "No.", "verdict": "wrong"}');
    command.write('spec.json', spec);
    const { status, stdout, stderr } = await command.run(
      'spec.json',
      '--json',
      ...files.flatMap((file) => ['--with', file]),
    );
    expect([status, stderr]).toEqual([0, expect.stringMatching(/Estimate: .* \$[\d.]+ to \$/)]);
    const inPage = await lab.report(await lab.finish(spec));
    expect(inPage.scored).toBeGreaterThan(0);
    expect(comparable(JSON.parse(stdout))).toEqual(comparable(inPage));
  }
});

test('a run passes between the command and the page as its cap is raised, and pays once @slow', async ({
  command,
  page,
  lab,
  model,
}) => {
  command.write('spec.json', model.spec({ episodes: 6, budgetUsd: 1 }));
  await command.run('spec.json');
  const needed = model.calls.splice(0).length;

  const args = ['spec.json', '--out', 'out/run.jsonl.gz'];
  expect(await command.run(...args, '--budget-usd', '0.03')).toMatchObject({
    status: 3,
    stdout: '',
    stderr: expect.stringContaining('budget cap of $0.03'),
  });
  expect(readdirSync(command.path('out'))).toEqual(['run.jsonl.gz']);
  await choose(page, 'Import', command.path('out/run.jsonl.gz'));
  await expect.poll(async () => (await lab.list()).length).toBe(1);
  const [{ id }] = await lab.list();
  await lab.resume(id, { budgetUsd: 0.05 });
  expect((await lab.wait(id)).cause).toBe('budget');

  command.write('back.jsonl', await lab.exportText(id));
  expect((await command.run('spec.json', '--out', 'back.jsonl')).status).toBe(0);
  expect((await command.run('spec.json', '--out', 'back.jsonl')).stderr).toContain(
    'finished already',
  );
  expect(model.calls).toHaveLength(needed);
  const [copy] = (await lab.importText(readFileSync(command.path('back.jsonl'), 'utf8'))).imported;
  expect(await lab.verify(copy.id)).toEqual({ episodes: 6, mismatches: 0 });
});

test('kills at seeded moments lose no saved reply', async ({ command, model }) => {
  const [LANES, KILLS] = [4, process.env.FULL ? 20 : 5];
  command.write(
    'spec.json',
    model.spec({ sc: [10], episodes: 16, concurrency: LANES, budgetUsd: 100 }),
  );
  const straight = JSON.parse((await command.run('spec.json', '--json')).stdout);
  const needed = model.calls.splice(0).length;

  const random = Random.seeded('kills');
  const args = ['run', 'spec.json', '--json', '--out', 'run.jsonl'];
  const journal = command.path('run.jsonl.journal');
  /** Each reply has a mark of its own, and every mark that reached the journal must reach the result. */
  const saved = new Set();
  const marksIn = (text) => text.match(/reply-\d+-/g) ?? [];
  for (let kill = 0; kill < KILLS; kill++) {
    const { child, ended } = command.start(args);
    const [fatalCall, delay] = [
      model.calls.length + 1 + Math.floor(random.fraction() * 20),
      random.fraction() * 8,
    ];
    model.handle = (call) => {
      if (model.calls.length === fatalCall) void wait(delay).then(() => child.kill('SIGKILL'));
      call.reply(undefined, { provider: `reply-${model.calls.length}-` });
    };
    expect((await ended).status).toBeNull();
    const written = readFileSync(journal, 'utf8');
    for (const mark of marksIn(written.slice(0, written.lastIndexOf('\n')))) saved.add(mark);
  }
  const { status, stdout } = await command.start(args).ended;
  const kept = new Set(marksIn(readFileSync(command.path('run.jsonl'), 'utf8')));
  expect([status, existsSync(journal), kept.size]).toEqual([0, false, needed]);
  expect(saved.size).toBeGreaterThan(5 * KILLS);
  expect([...saved].filter((mark) => !kept.has(mark))).toEqual([]);
  expect(model.calls.length - needed).toBeLessThanOrEqual(KILLS * LANES);
  expect(JSON.parse(stdout)).toMatchObject({
    spentTokens: straight.spentTokens,
    arms: [{ successes: straight.arms[0].successes }],
  });
});

test('Ctrl-C saves the calls in flight, and no second command plays the run meanwhile', async ({
  command,
  model,
}) => {
  command.write('spec.json', model.spec({ episodes: 2, budgetUsd: 1 }));
  await command.run('spec.json', '--out', 'straight.jsonl');
  const needed = model.calls.splice(0).length;

  const release = holdAfter(model, 4);
  const { child, ended } = command.start(['run', 'spec.json']);
  await expect.poll(() => model.calls.length).toBe(6);
  child.kill('SIGINT');
  expect(await command.run('spec.json')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('playing this run already'),
  });
  release();
  expect([(await ended).status, model.calls.length]).toEqual([3, 6]);
  expect([(await command.run('spec.json')).status, model.calls.length]).toEqual([0, needed]);
});

test('Ctrl-C saves the calls in flight although it ends the reader of the pipe', async ({
  command,
  model,
}) => {
  command.write('spec.json', model.spec({ episodes: 2, budgetUsd: 1 }));
  const release = holdAfter(model, 4);
  const { child, ended } = command.start(['run', 'spec.json', '--json', '-o', 'run.jsonl']);
  ended.catch(() => {});
  await expect.poll(() => model.calls.length).toBe(6);
  child.stdout.destroy();
  child.stderr.destroy();
  child.kill('SIGINT');
  await wait(200);
  release();
  await expect.poll(() => child.exitCode).toBe(3);
  expect(readFileSync(command.path('run.jsonl'), 'utf8').match(/^\{"saved"/gm)).toHaveLength(6);
});

test('only the key that is meant for a server reaches it, and nothing that the command writes', async ({
  command,
  model,
}) => {
  const others = {
    OPENAI_API_KEY: 'secret-1',
    OPENAI_ORG_ID: 'secret-2',
    OPENAI_LOG: 'debug',
    ANTHROPIC_API_KEY: 'secret-3',
    ANTHROPIC_AUTH_TOKEN: 'secret-4',
    ANTHROPIC_CUSTOM_HEADERS: 'x-own: secret-5',
  };
  const arms = ['openai', 'anthropic'].map((provider) => ({
    name: provider,
    agent: { kind: 'llm', model: { ...model.model, provider } },
  }));
  command.write('spec.json', model.spec({ arms, maxSteps: 1, budgetUsd: 1 }));
  expect(await command.start(['run', 'spec.json'], others).ended).toMatchObject({
    status: 0,
    stdout: '',
  });
  expect(JSON.stringify(model.calls.splice(0).map(({ headers }) => headers))).not.toMatch(
    /secret|authorization/,
  );

  model.handle = (call) =>
    call.send(401, { error: { message: `\x1b[2J${call.headers.authorization} is wrong` } });
  const { status, stderr } = await command.start(['run', 'spec.json', '-o', 'run.jsonl'], {
    ...others,
    FAULTLINE_API_KEY: KEY,
  }).ended;
  expect([status, model.calls[0].headers.authorization]).toEqual([3, `Bearer ${KEY}`]);
  expect(stderr).toContain('HTTP 401:  [2JBearer [key] is wrong');
  expect(readFileSync(command.path('run.jsonl'), 'utf8')).not.toContain(KEY);
});

test("the requirement is held against each arm's lower bound", async ({ command }) => {
  command.write('oracle.json', controls('oracle'));
  command.write('both.json', controls('oracle', 'idle'));
  const [met, unsure, failed] = [
    await command.run('oracle.json', '--require-success', '0.9'),
    await command.run('oracle.json', '--require-success', '95%'),
    await command.run('both.json', '--require-success', '0.5', '--json'),
  ];
  expect([met.status, unsure.status, failed.status]).toEqual([0, 1, 1]);
  expect(met.stderr).toContain('oracle (simulated): 40 of 40 episodes succeeded');
  expect(failed.stderr.match(/lower bound of \w+/g)).toEqual(['lower bound of idle']);
  expect(JSON.parse(failed.stdout).scored).toBe(80);
});

test('bad input is named, costs nothing and overwrites nothing @slow', async ({
  command,
  model,
}) => {
  command.write('uncapped.json', model.spec());
  command.write('typo.json', { episodes: 'ten' });
  command.write('names.json', { study: 'safety', scenarios: 'scenarios-0' });
  command.write('notes.txt', 'My notes.');
  expect((await command.run('gate-shadow', '--out', 'run.jsonl')).status).toBe(0);
  const before = readFileSync(command.path('run.jsonl'), 'utf8');

  const refusals = [
    [['uncapped.json'], 'needs a cap'],
    [['uncapped.json', '--api-key', 'x'], "Unknown option '--api-key'"],
    [['typo.json'], 'typo.json: Line 1: episodes: Expected a number'],
    [['names.json'], 'no scenario set "scenarios-0"'],
    [['gate-shadows'], 'no file or preset'],
    [['collapse-model'], 'faultline presets collapse-model'],
    [['gate-shadow', '--require-success', '90'], 'such as 0.9 or 90%'],
    [['gate-agents', '--out', 'run.jsonl'], 'another spec'],
    [['gate-shadow', '--out', 'notes.txt'], '--fresh'],
    [['run.jsonl'], 'This is a run'],
  ];
  for (const [args, words] of refusals)
    expect(await command.run(...args)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  expect([
    model.calls,
    readFileSync(command.path('run.jsonl'), 'utf8'),
    readFileSync(command.path('notes.txt'), 'utf8'),
  ]).toEqual([[], before, 'My notes.']);
  expect(readdirSync(command.path('.')).filter((name) => /journal|lock/.test(name))).toEqual([]);
});
