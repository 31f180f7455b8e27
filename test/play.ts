import { singleOf } from '../src/engine/core/schema/messages';
import { StopController } from '../src/engine/core/stop-controller';
import { systemClock } from '../src/engine/core/system-clock';
import { Recorder } from '../src/engine/run/recorder';
import { playRun } from '../src/engine/run/scheduler';
import { studyOf } from '../src/engine/studies';
import { newRun } from '../src/engine/studies/create';
import { parseSpec } from '../src/engine/studies/schema/spec';

export const FULL_GRID = { sc: [5, 10, 15, 20, 25, 40], dd: [1, 2, 4, 6], episodes: 10 };
export const NO_MODEL = { provider: 'openai-compatible', baseUrl: 'http://127.0.0.1:1', id: 'm' };

const BLANK_REPLY = {
  text: '',
  capped: false,
  model: 'scripted',
  host: 'test',
  usage: null,
  costUsd: null,
  ms: 0,
  retries: [],
};

/** Plays a spec through the real scheduler, without a store. `answer` stands in for any model. */
export async function playSpec(
  input,
  answer = undefined,
  { materials = {}, versions = {}, ...lent } = {},
) {
  const run = await newRun(parseSpec({ concurrency: 1, ...input }), 'run', '', materials);
  Object.assign(run.versions, versions);
  const model = {
    async ask(step, call, request) {
      const given = await answer(request.chat ? request : singleOf(request), call, step);
      if (given.stop) return given;
      return { ...BLANK_REPLY, ...(typeof given === 'string' ? { text: given } : given) };
    },
  };
  const played = new Map();
  const stopController = new StopController();
  await playRun({
    study: await studyOf(run),
    run,
    episodes: new Map(),
    overrulesNoGo: true,
    contextFor: () => ({ modelFor: () => model, ...lent }),
    stopController,
    recorder: new Recorder(systemClock, async (updates) => {
      for (const { summary, part } of updates)
        played.set(summary.id, { summary, events: part.events });
    }),
  });
  if (stopController.halt) throw new Error(stopController.halt.message);
  return [...played.values()].sort((a, b) => a.summary.id - b.summary.id);
}

/** The report of a spec that was played without a store. */
export async function reportSpec(input, answer = undefined) {
  const run = await newRun(parseSpec(input), 'run', '');
  const summaries = (await playSpec(input, answer)).map(({ summary }) => summary);
  return (await studyOf(run)).report(run, summaries, {});
}

export const wins = (episodes) =>
  episodes.filter(({ summary }) => summary.outcome.status === 'success').length;
