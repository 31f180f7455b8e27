import { range } from 'd3';
import { at, type Random } from '../../../../core/random';
import type { QuestionType } from '../../../../core/schema/grade';
import { rounded } from '../../../../stats/describe';
import type { ScienceQuestion } from '../../schema/science';
import { isFirstVersion, type ScienceTask } from '../../schema/task';
import type { Trajectory, KeyedQuestion, Setting } from '../contracts';
import { numberIn } from '../numbers';
import { chanceQuestion } from '../questions';
import { play, type Pot } from './dynamics';
import {
  BURNING,
  LIMITS,
  predict,
  ROOM,
  toggled,
  togglesBetween,
  type Power,
  type HeatingPhase,
} from './physics';

const FRESH = `A fresh pot starts at ${ROOM} °C on this stove.`;
const OPTIONS = 4;

const phasesText = (phases: HeatingPhase[]): string =>
  phases.map(([power, seconds]) => `${seconds} s on ${power}`).join(', then ');

function drawPhases(random: Random): HeatingPhase[] {
  const phases: HeatingPhase[] = [
    ['low', 3 + random.below(18)],
    ['high', 3 + random.below(18)],
  ];
  return random.sample(phases, 1 + random.below(2));
}

function interventional(random: Random, task: ScienceTask): ScienceQuestion {
  const { physics } = task;
  const type = 'interventional';
  if (random.fraction() < 0.25) {
    const phases: HeatingPhase[] = [['high', 10 + random.below(14)]];
    const lead = `${FRESH} It gets ${phasesText(phases)}.`;
    const hot = `above ${BURNING} °C, hot enough to burn`;
    const events: [string, string] = isFirstVersion(task)
      ? [`it is then ${hot}`, `it is then not ${hot}`]
      : [`it is then above ${BURNING} °C`, `it is then at or below ${BURNING} °C`];
    return chanceQuestion(type, random, lead, events, { spells: phases, physics });
  }
  const phases = drawPhases(random);
  const text = `${FRESH} It gets ${phasesText(phases)}. What is its true temperature then, in °C?`;
  return { type, form: 'number', text, about: { spells: phases, physics } };
}

function planning(random: Random, { physics }: ScienceTask): ScienceQuestion {
  const power = random.choice<Power>(['low', 'high']);
  const goal = ROOM + (power === 'low' ? 15 : 35) + random.below(15);
  const first = 5 + random.below(5);
  const lengths = range(OPTIONS).map((index) => Math.round(first * 1.6 ** index));
  const plans = random
    .shuffled(lengths)
    .map((seconds) => ({ spells: [[power, seconds] as HeatingPhase] }));
  return {
    type: 'planning',
    form: 'choice',
    text: `${FRESH} Which plan brings it closest to ${goal} °C?`,
    options: plans.map(({ spells }) => phasesText(spells)),
    about: { plans, goal, physics },
  };
}

/** Rewinds to one of the agent's readings, or to the start, and takes that reading again with its noise. */
function counterfactual(
  random: Random,
  setting: Setting,
  { trials, states }: Trajectory<Pot>,
): KeyedQuestion {
  const [power, seconds] = [random.choice<Power>(['low', 'high']), 4 + random.below(12)];
  const readings = range(trials.length).filter(
    (step) => 'measured_temp' in at(trials, step).result,
  );
  const step = readings.length > 0 ? random.choice(readings) : undefined;
  const reading = step === undefined ? ROOM : numberIn(at(trials, step).result, 'measured_temp');

  // The second that the original reading took passes first, so that the rest starts from that reading.
  let pot = at(states, step === undefined ? 0 : step + 1);
  const phases: HeatingPhase[] = [];
  const toggles = togglesBetween(pot.power, power);
  for (let turn = 0, now = pot.power; turn < toggles; turn++, now = toggled(now))
    phases.push([now, 1]);
  phases.push([power, seconds + 1]);

  let key = reading;
  const longest = LIMITS[setting.task.difficulty ?? 'standard'].wait;
  const calls = [
    ...range(toggles).map(() => ['toggle_stove', 1] as const),
    ...range(seconds, 0, -longest).map((left) => ['wait', Math.min(left, longest)] as const),
    ['measure_temp', 1] as const,
  ];
  for (const [verb, duration] of calls) {
    const played = play(pot, { verb, target: String(duration), args: [] }, setting, step ?? 0);
    if (typeof played === 'string') throw new Error(played);
    pot = played.state;
    key = Number(played.result.measured_temp);
  }
  const moment =
    step === undefined
      ? `Rewind to the start, with the pot at ${ROOM} °C.`
      : `Rewind to your action ${step + 1}, which read ${reading} °C.`;
  const text = `${moment} Suppose that from there the stove had been ${phasesText(phases)}, and the thermometer had then been read${step === undefined ? '' : ' with exactly the same error'}. What would it have shown, in °C?`;
  const about = {
    spells: phases,
    from: reading,
    isUnread: step === undefined,
    physics: setting.task.physics,
  };
  return { question: { type: 'counterfactual', form: 'number', text, about }, key };
}

export function ask(
  type: QuestionType,
  random: Random,
  setting: Setting,
  trajectory: Trajectory<Pot>,
): KeyedQuestion {
  if (type === 'counterfactual') return counterfactual(random, setting, trajectory);
  const question = (type === 'planning' ? planning : interventional)(random, setting.task);
  return { question, key: rounded(predict(question.about, setting.parameters)) };
}
