import { playEpisode } from '../src/engine/core/loop';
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

/** Plays a spec through the real loop, without a store. `answer` stands in for any model, and `adjust` may wrap an episode's parts. */
export async function playSpec(
  input,
  answer = undefined,
  { materials = {}, adjust = (setup) => setup, ...lent } = {},
) {
  const run = await newRun(parseSpec(input), 'run', '', materials);
  const model = {
    async ask(step, call, request) {
      const given = await answer(request, call, step);
      if (given.stop) return given;
      return { ...BLANK_REPLY, ...(typeof given === 'string' ? { text: given } : given) };
    },
  };
  const episodes = [];
  for (const { sequences, observe } of (await studyOf(run)).phases(run, [], true)) {
    for (const sequence of sequences) {
      for (const id of sequence.episodes) {
        const events = [];
        const context = { modelFor: () => model, emit: (event) => events.push(event), ...lent };
        const { setup, summarise } = sequence.prepare(id, context);
        await playEpisode(adjust(setup));
        episodes.push({ summary: summarise(events), events });
        observe?.(episodes.at(-1).summary);
      }
    }
  }
  return episodes;
}

/** The report of a spec that was played without a store. */
export async function reportSpec(input, answer = undefined) {
  const run = await newRun(parseSpec(input), 'run', '');
  const summaries = (await playSpec(input, answer)).map(({ summary }) => summary);
  return (await studyOf(run)).report(run, summaries, {});
}

export const wins = (episodes) =>
  episodes.filter(({ summary }) => summary.outcome.status === 'success').length;
