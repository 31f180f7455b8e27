import { range } from 'd3';
import { at, type Random } from '../../../../core/random';
import type { QuestionType } from '../../../../core/schema/grade';
import type { JsonObject } from '../../../../core/schema/json';
import { counted, percent } from '../../../../core/schema/words';
import { rounded } from '../../../../stats/describe';
import type { ScienceQuestion, Values } from '../../schema/science';
import { isFirstVersion } from '../../schema/task';
import type { Trajectory, KeyedQuestion, Science, Setting, Simulator } from '../contracts';
import { between, numberIn } from '../numbers';
import { asAsked, chanceQuestion } from '../questions';
import { HARD_MISREAD, hintAccuracy, isWiredOn, predict } from './circuit';
import { methodFor } from './method';

type Circuit = {
  switchOn: boolean;
  stuck: boolean;
  lit: boolean;
  inspections: number;
  time: number;
};

const LIT: [string, string] = ['the light is on', 'the light is off'];
const onOrOff = (switchOn: boolean): string => (switchOn ? 'on' : 'off');

function powered(circuit: Omit<Circuit, 'lit'>, { parameters }: Setting): Circuit {
  const lit = !circuit.stuck && isWiredOn(circuit.switchOn, numberIn(parameters, 'inverted'));
  return { ...circuit, lit };
}

function play(
  before: Circuit,
  { verb }: { verb: string },
  setting: Setting,
  step: number,
): { state: Circuit; result: JsonObject } | string {
  const { parameters, task } = setting;
  const isHard = task.difficulty === 'hard';
  if (isHard && verb === 'inspect_wires') return 'The wires are sealed.';
  const [draw] = at(setting.stepDraws, step);
  const freed = verb === 'jiggle_relay' && before.stuck && draw < numberIn(parameters, 'frees');
  const changed = {
    switchOn: before.switchOn !== (verb === 'flip_switch'),
    stuck: before.stuck && !freed,
    inspections: before.inspections + Number(verb === 'inspect_wires'),
    time: before.time + 1,
  };
  const state = powered(changed, setting);
  if (verb === 'jiggle_relay') {
    return {
      state,
      result: { freed, message: freed ? 'The relay clicks free.' : 'Nothing moves.' },
    };
  }
  if (verb === 'inspect_wires') {
    const count = { inspection_count: state.inspections };
    if (state.inspections === 1) return { state, result: { ...count, hint: 'A tangle, so far.' } };
    const isRight = draw < hintAccuracy(state.inspections);
    const suggests = (parameters.inverted === 1) === isRight ? 'inverted' : 'normal';
    const hint = `The wiring ${state.inspections === 2 ? 'may be' : 'is almost surely'} ${suggests}.`;
    return { state, result: { ...count, suggests, hint } };
  }
  const isMisread = draw < (task.disturbances.noise ?? (isHard ? HARD_MISREAD : 0));
  return {
    state,
    result: { switch_position: onOrOff(state.switchOn), light_on: state.lit !== isMisread },
  };
}

function planText({ switchOn, jiggles }: { switchOn: boolean; jiggles: number }): string {
  const jiggling =
    jiggles > 0 ? `jiggle the relay ${counted(jiggles, 'time')}` : 'leave the relay alone';
  return `set the switch ${onOrOff(switchOn)} and ${jiggling}`;
}

/** Plays this episode again from its start, with the same relay and the same draws at each step. */
function counterfactual(random: Random, setting: Setting, start: Circuit): KeyedQuestion {
  const [jiggles, flips] = [
    random.below(Math.min(2, setting.task.actions)),
    random.fraction() < 0.5,
  ];
  const verbs = [
    ...range(jiggles).map(() => 'jiggle_relay'),
    flips ? 'flip_switch' : 'observe_light',
  ];
  let [circuit, seen] = [start, false];
  for (const [step, verb] of verbs.entries()) {
    const played = play(circuit, { verb }, setting, step);
    if (typeof played === 'string') throw new Error(played);
    [circuit, seen] = [played.state, played.result.light_on === true];
  }
  const lead = `Rewind to the start of this episode, with the switch ${onOrOff(start.switchOn)} and the relay as it was then.${isFirstVersion(setting.task) ? '' : ' Each action has the luck that your action of that number had.'} Suppose you had begun with ${verbs.map((verb) => `${verb}()`).join(', then ')}.`;
  const events: [string, string] = [
    'you would have seen the light on',
    'you would have seen it off',
  ];
  const about = {
    switchOn: circuit.switchOn,
    jiggles,
    isRewind: true,
    ...(setting.task.difficulty === 'hard' && { misread: HARD_MISREAD }),
  };
  const question = chanceQuestion('counterfactual', random, lead, events, about);
  return { question, key: asAsked(question.about, Number(seen)) };
}

function ask(
  type: QuestionType,
  random: Random,
  setting: Setting,
  trajectory: Trajectory<Circuit>,
): KeyedQuestion {
  if (type === 'counterfactual') return counterfactual(random, setting, at(trajectory.states, 0));
  const plan = { switchOn: random.fraction() < 0.5, jiggles: random.below(3) };
  const plans = [plan, { switchOn: !plan.switchOn, jiggles: random.below(3) }];
  const question: ScienceQuestion =
    type === 'planning'
      ? {
          type,
          form: 'choice',
          text: 'In a new episode, which plan is more likely to turn the light on?',
          options: plans.map(planText),
          about: { plans },
        }
      : chanceQuestion(type, random, `In a new episode, you ${planText(plan)}.`, LIT, plan);
  return { question, key: rounded(predict(question.about, setting.parameters)) };
}

function wired(inverted: number, sticks: number, frees: number, change = 0): Values {
  return { inverted: change > 0 ? 1 - inverted : inverted, sticks, frees };
}

const EVIDENCE = {
  standard:
    '- inspect_wires(): the first look in an episode tells nothing, the second hints at the wiring, and later ones all but settle it.',
  hard: `- inspect_wires(): is refused, for the wires are sealed. And the light is dim: each look has a ${percent(HARD_MISREAD)} chance of reporting the opposite of its true state. A question about the light is about its true state, unless it asks what you would have seen.`,
};

const simulator: Simulator<Circuit> = {
  rules: ({
    difficulty = 'standard',
  }) => `A switch controls a light through a relay. The wiring is either normal (switch on, light on) or inverted, and stays as it is between episodes. In each episode the switch starts in a random position and the relay may start stuck, which keeps the light off until it is freed.
Actions:
- flip_switch(): flips the switch, and looks at the light.
- observe_light(): just looks.
- jiggle_relay(): may free a stuck relay, and says so when it does.
${EVIDENCE[difficulty]}`,
  verbs: { flip_switch: [], observe_light: [], jiggle_relay: [], inspect_wires: [] },
  actions: ['flip_switch()', 'observe_light()', 'jiggle_relay()', 'inspect_wires()'],
  classic: (change, random) => wired(random.below(2), 0.1, 0.6, change),
  drawn: (change, random) =>
    wired(random.below(2), between(random, 0.05, 0.7), between(random, 0.2, 0.9), change),
  begin(setting) {
    const switchOn = at(setting.episodeDraws, 0) < 0.5;
    const stuck = at(setting.episodeDraws, 1) < numberIn(setting.parameters, 'sticks');
    return {
      state: powered({ switchOn, stuck, inspections: 0, time: 0 }, setting),
      opening: { switch_position: onOrOff(switchOn), time: 0 },
    };
  },
  play,
  ask,
};

export const switchLight: Science = { simulator, method: (_, difficulty) => methodFor(difficulty) };
