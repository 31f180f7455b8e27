import { playEpisode } from '../src/engine/core/loop';
import { summarise } from '../src/engine/core/summary';
import { parseSpec } from '../src/engine/schema/spec';
import { planSequences } from '../src/engine/studies/collapse/plan';
import { stageEpisode } from '../src/engine/studies/collapse/stage';

export const FULL_GRID = { sc: [5, 10, 15, 20, 25, 40], dd: [1, 2, 4, 6], episodes: 10 };

/** Plays a spec through the real loop, without a store. `answer` stands in for any model. */
export async function playSpec(input, answer = undefined) {
  const spec = parseSpec(input);
  const model = {
    async ask(step, call, request) {
      const given = await answer(request, call, step);
      if (given.stop) return given;
      const blank = {
        text: '',
        capped: false,
        model: 'scripted',
        host: 'test',
        usage: null,
        costUsd: null,
      };
      return {
        ...blank,
        ms: 0,
        retries: [],
        ...(typeof given === 'string' ? { text: given } : given),
      };
    },
  };
  const episodes = [];
  for (const [planned] of planSequences(spec)) {
    const events = [];
    const { header, setup } = stageEpisode(
      { spec },
      planned,
      () => model,
      (event) => events.push(event),
    );
    await playEpisode(setup);
    episodes.push({ summary: summarise(header, events), events });
  }
  return episodes;
}

export const wins = (episodes) =>
  episodes.filter(({ summary }) => summary.outcome.status === 'success').length;
