import { cross } from 'd3';
import { at, type Random } from '../../../../core/random';
import type { QuestionType } from '../../../../core/schema/grade';
import { HEATS, PRODUCTS, REACTIONS } from '../../../../playbook/schema/parameters';
import { rounded } from '../../../../stats/describe';
import type { ScienceQuestion } from '../../schema/science';
import type { Trajectory, KeyedQuestion, Setting } from '../contracts';
import { asAsked, chanceQuestion } from '../questions';
import { predict, type Mixing } from './chemistry';
import { play, type Tile } from './dynamics';
import { mixIn } from './posterior';

const mixText = ({ reaction, heat }: Mixing): string => `${reaction} at ${heat} heat`;

function interventional(random: Random): ScienceQuestion {
  const type = 'interventional';
  if (random.fraction() < 0.2) {
    const mixes = REACTIONS.map((reaction) => ({ reaction, heat: random.choice(HEATS) }));
    const lead = `You mix ${mixes.map(mixText).join(', and if that works ')}.`;
    const events: [string, string] = ['you end up with D', 'you end up without D'];
    return chanceQuestion(type, random, lead, events, { mixes, outcome: 'product' });
  }
  const mix = { reaction: random.choice(REACTIONS), heat: random.choice(HEATS) };
  const outcome = random.choice(['product', 'explode']);
  const product = PRODUCTS[mix.reaction];
  const events: [string, string] =
    outcome === 'product'
      ? [`it gives ${product}`, `it gives no ${product}`]
      : ['it explodes', 'it does not explode'];
  return chanceQuestion(type, random, `You mix ${mixText(mix)}.`, events, {
    mixes: [mix],
    outcome,
  });
}

function planning(random: Random): ScienceQuestion {
  const outcome = random.choice(['product', 'explode']);
  const mixes = random.sample(
    cross(REACTIONS, HEATS, (reaction, heat) => ({ reaction, heat })),
    3,
  );
  const aim = outcome === 'product' ? 'most likely to give its product' : 'least likely to explode';
  return {
    type: 'planning',
    form: 'choice',
    text: `Which of these mixes is ${aim}?`,
    options: mixes.map(mixText),
    about: { plans: mixes.map((mix) => ({ mixes: [mix], outcome })) },
  };
}

/** Rewinds to one of the agent's mixes, or to the start, and mixes at another heat with that step's draw. */
function counterfactual(
  random: Random,
  setting: Setting,
  { trials, states }: Trajectory<Tile>,
): KeyedQuestion {
  const done = trials.flatMap((trial, step) => {
    const mix = mixIn(trial);
    return mix ? { step, mix } : [];
  });
  const shift = 1 + random.below(2);
  const { step, mix: original } = done.length > 0 ? random.choice(done) : { step: 0, mix: null };
  const before = at(states, step);
  const reaction = original?.reaction ?? 'A+B';
  const heat = at(HEATS, (HEATS.indexOf(before.heat) + shift) % HEATS.length);
  const call = { verb: 'mix', target: '', args: reaction.split('+') };
  const played = play({ ...before, heat }, call, setting, step);
  const product = PRODUCTS[reaction];

  const lead = original
    ? `Rewind to your action ${step + 1}, which mixed ${mixText(original)}. Suppose the tile had been at ${heat} heat, and your luck the same.`
    : `Rewind to the start. Suppose your first action had mixed ${mixText({ reaction, heat })}.`;
  const events: [string, string] = [
    `it would have given ${product}`,
    `it would have given no ${product}`,
  ];
  const about = { mixes: [{ reaction, heat }], outcome: 'product', original };
  const question = chanceQuestion('counterfactual', random, lead, events, about);
  const worked = typeof played === 'object' && played.result.outcome === product;
  return { question, key: asAsked(question.about, Number(worked)) };
}

export function ask(
  type: QuestionType,
  random: Random,
  setting: Setting,
  trajectory: Trajectory<Tile>,
): KeyedQuestion {
  if (type === 'counterfactual') return counterfactual(random, setting, trajectory);
  const question = (type === 'planning' ? planning : interventional)(random);
  return { question, key: rounded(predict(question.about, setting.parameters)) };
}
