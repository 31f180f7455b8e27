import { execFile } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { test } from '../e2e/command';
import { expect } from '../e2e/fixtures';
import { median, seconds, show } from './measure';
import { DELAY_MS, startSlowModel } from './slow-model';

const [LANES, EPISODES] = [64, 128];
/** The path of Inspect's command, from `pip install inspect-ai openai`. */
const { INSPECT } = process.env;

const specOf = (model) =>
  model.spec({ sc: [20], dd: [2], episodes: EPISODES, concurrency: LANES, budgetUsd: 1000 });

/** Gives the rate while every lane has work, and that from the start of the process to its end. */
async function ratesOf(play) {
  const { model, percentOfIdeal } = await startSlowModel(LANES);
  try {
    const wall = await seconds(() => play(model));
    return {
      steady: percentOfIdeal(),
      whole: Math.round((model.calls.length * DELAY_MS) / LANES / wall / 10),
    };
  } finally {
    model.close();
  }
}

function callsByEpisode(archive) {
  const episodes = [];
  for (const line of archive.trim().split('\n')) {
    const { episode, event } = JSON.parse(line);
    if (episode) episodes.push([]);
    if (event?.type === 'call') episodes.at(-1).push([event.request.system, event.request.user]);
  }
  return episodes;
}

test('a model at 200 ms a call, 64 in flight over HTTP/1.1', async ({ command }) => {
  const ours = [];
  while (ours.length < 5) {
    ours.push(
      await ratesOf(async (model) => {
        command.write('spec.json', specOf(model));
        const { stdout } = await command.run(
          'spec.json',
          '--json',
          '--fresh',
          '--out',
          'run.jsonl',
        );
        expect(JSON.parse(stdout).arms[0].successes).toBe(EPISODES);
      }),
    );
  }
  const [steady, whole] = ['steady', 'whole'].map((rate) => ours.map((run) => run[rate]));
  show(
    'the command, while every lane has work',
    `${median(steady)}% of the ideal rate, the median of ${steady.join(', ')}`,
    '90%',
  );
  show('the command, from start to exit', `${median(whole)}%`);
  if (!INSPECT) return console.log('Inspect was not timed, since INSPECT is not set.');

  const episodes = callsByEpisode(readFileSync(command.path('run.jsonl'), 'utf8'));
  command.write('calls.json', episodes);
  copyFileSync('bench/inspect_task.py', command.path('task.py'));
  const theirs = await ratesOf(async (model) => {
    const lanes = ['--max-connections', LANES, '--max-samples', LANES].map(String);
    await promisify(execFile)(
      INSPECT,
      [
        'eval',
        'task.py',
        '-T',
        'calls=calls.json',
        '--model',
        'openai-api/local/scripted',
        '--display',
        'none',
        ...lanes,
      ],
      {
        cwd: command.path('.'),
        env: { ...process.env, LOCAL_BASE_URL: model.model.baseUrl, LOCAL_API_KEY: 'none' },
      },
    );
    expect(model.calls).toHaveLength(episodes.flat().length);
  });
  show(
    'Inspect, sending the same calls',
    `${theirs.steady}% while every lane has work, and ${theirs.whole}% from start to exit`,
  );
  show('the command against Inspect', `${(median(steady) / theirs.steady).toFixed(1)}×`, '5×');
});
