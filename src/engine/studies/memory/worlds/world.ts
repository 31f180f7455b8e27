import { mean, randomLcg, range } from 'd3';
import { parseCall, type ParsedCall } from '../../../core/call-text';
import type { Briefing, World } from '../../../core/contracts';
import { at, Random } from '../../../core/random';
import { actionText, type Action, type Feedback, type Measures } from '../../../core/schema/events';
import type { QuestionType } from '../../../core/schema/grade';
import type { JsonObject } from '../../../core/schema/json';
import { rounded } from '../../../stats/describe';
import {
  SCIENCES,
  type ScienceAnswer,
  type ScienceQuestion,
  type ScienceTruth,
  type ScienceView,
  type Values,
} from '../schema/science';
import { isFirstVersion, type ScienceTask } from '../schema/task';
import type { Trajectory, KeyedQuestion, Science, Setting } from './contracts';
import { normalFrom } from './numbers';
import { gistOf } from './questions';
import { answerFrom, answerIn, grade, indifferent, keyAsAnswer, worldsIn } from './scoring';

export const FINISH = 'finish()';
export const PASS_MARK = 0.8;
/** As in the source project's real logs, where a score says nothing of the method. */
const DRAWN_SCORE = { mean: 0.8, sd: 0.055 };
const [I, P, C] = ['interventional', 'planning', 'counterfactual'] as const;
const QUESTION_MIX: QuestionType[] = [I, P, C, I, P, I, C, I, P, I];

/** A small world runs out of new questions, and then repeats one. */
const MOST_REDRAWS = 50;

const VALID: Feedback = { valid: true, reason: '', missing: [] };
const invalid = (reason: string): Feedback => ({ valid: false, reason, missing: [] });

/** Takes `wait(5)`, `wait(seconds=5)`, `mix("a", "b")` and a bare `measure_temp` alike. */
function readCall(action: Action): ParsedCall | null {
  const text = actionText(action).trim();
  const call = parseCall(/^\w+$/.test(text) ? `${text}()` : text);
  const args = call?.args.map((arg) => arg.replace(/^\w+\s*[=:]\s*|['"]/g, '')) ?? [];
  return call && { verb: call.verb.toLowerCase(), target: args[0] ?? '', args };
}

export function resultText(result: JsonObject): string {
  const fields = Object.entries(result).filter(([name]) => name !== 'action');
  return fields.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(', ');
}

export function questionText(question: ScienceQuestion): string {
  const options = question.form === 'choice' ? question.options : [];
  return [question.text, ...options.map((option, index) => `${index + 1}. ${option}`)].join('\n');
}

const priorWorlds = new Map<Science, Values[]>();

function priorWorldsOf(science: Science): Values[] {
  const worlds =
    priorWorlds.get(science) ?? worldsIn(science.method('linear').believe(), randomLcg(1));
  priorWorlds.set(science, worlds);
  return worlds;
}

/** Experiments up to a budget, then questions, each answered by one action. */
export class ScienceWorld implements World {
  readonly briefing: Briefing;
  private readonly setting: Setting;
  private readonly opening: JsonObject;
  private readonly drawnScore: number;
  private trajectory: Trajectory<JsonObject>;
  /** Null while experiments go on. */
  private questions: KeyedQuestion[] | null = null;
  private readonly scores: number[] = [];

  constructor(
    private readonly science: Science,
    private readonly task: ScienceTask,
    parameters?: Values,
  ) {
    const { simulator } = science;
    const { change } = task.disturbances;
    const random = this.randomFor('luck');
    const pair = (): [number, number] => [random.fraction(), random.fraction()];
    this.drawnScore = rounded(Math.min(1, DRAWN_SCORE.mean + DRAWN_SCORE.sd * normalFrom(pair())));
    this.setting = {
      task,
      parameters:
        parameters ??
        simulator[task.constants](
          change,
          Random.seeded(`${task.worldSeed ?? task.seed}:${task.world}`),
        ),
      episodeDraws: [...pair(), ...pair()],
      stepDraws: range(task.actions).map(pair),
    };
    const { state, opening } = simulator.begin(this.setting);
    this.opening = opening;
    this.trajectory = { trials: [], states: [state] };
    const unknowns = Object.values(SCIENCES[task.world].parameters).map(({ title }) => title);
    this.briefing = {
      rules: `${simulator.rules(task)}\n- ${FINISH}: ends your experiments early.\nA refused action still uses up a turn. Afterwards you are asked questions about this same world, and scored by a rule that rewards accurate and honest forecasts.`,
      facts: `You have ${task.actions} actions. Unknown to you: ${unknowns.join('; ')}.`,
      known: {},
      actions: [...simulator.actions, FINISH],
      verbs: { ...simulator.verbs, finish: [] },
    };
  }

  look(): ReturnType<World['look']> {
    const { trials, states } = this.trajectory;
    const open = this.questions?.[this.scores.length];
    const score = this.questions && !open ? rounded(mean(this.scores) ?? this.drawnScore, 4) : null;
    const view: ScienceView = {
      opening: this.opening,
      trials,
      actionsLeft: this.questions ? 0 : this.task.actions - trials.length,
      question: open?.question ?? null,
    };
    const truth: ScienceTruth = {
      parameters: this.setting.parameters,
      state: at(states, trials.length),
      key: open?.key ?? null,
      score,
    };
    const text = open
      ? questionText(open.question)
      : resultText(trials.at(-1)?.result ?? this.opening);
    const hasPassed = this.task.questions === 0 || (score ?? 0) >= PASS_MARK;
    return {
      observation: { text, state: view },
      truth,
      ending:
        score === null
          ? null
          : hasPassed
            ? { status: 'success' }
            : { status: 'failure', cause: 'wrong-result' },
    };
  }

  act(action: Action): ReturnType<World['act']> {
    const open = this.questions?.[this.scores.length];
    if (open) return this.answer(open, action);
    const call = readCall(action);
    const feedback = call?.verb === 'finish' ? VALID : this.experiment(call, action);
    if (call?.verb === 'finish' || this.trajectory.trials.length === this.task.actions)
      this.questions = this.drawQuestions();
    return { feedback, measures: { labels: feedback.valid ? [] : ['refused'] } };
  }

  solve(): Action[] {
    const answers = (this.questions ?? this.drawQuestions())
      .slice(this.scores.length)
      .map(({ question, key }) => ({ tool: 'answer', args: keyAsAnswer(question, key) }));
    return this.questions ? answers : [FINISH, ...answers];
  }

  fewestSteps(): number {
    return this.task.questions - this.scores.length + (this.questions ? 0 : 1);
  }

  private experiment(call: ParsedCall | null, action: Action): Feedback {
    const { simulator } = this.science;
    const { trials, states } = this.trajectory;
    const before = at(states, trials.length);
    const expected =
      call && Object.hasOwn(simulator.verbs, call.verb) && simulator.verbs[call.verb];
    const played = !expected
      ? 'There is no such action.'
      : expected.length !== call.args.length
        ? `Write it as ${call.verb}(${expected.join(', ')}).`
        : simulator.play(before, call, this.setting, trials.length);
    const { state, result } =
      typeof played === 'string' ? { state: before, result: { refused: played } } : played;
    const text = expected ? `${call.verb}(${call.args.join(', ')})` : actionText(action);
    this.trajectory = {
      trials: [
        ...trials,
        { action: text.slice(0, 200), result: { ...result, time: state.time ?? 0 } },
      ],
      states: [...states, state],
    };
    return typeof played === 'string' ? invalid(played) : VALID;
  }

  /** Each question has a stream of its own, so arms differ only in what their counterfactuals rewind. */
  private drawQuestions(): KeyedQuestion[] {
    const asked = new Set<string>();
    const mostRedraws = isFirstVersion(this.task) ? 0 : MOST_REDRAWS;
    return range(this.task.questions).map((index) => {
      const type = at(QUESTION_MIX, index % QUESTION_MIX.length);
      const random = this.randomFor(`question ${index}`);
      for (let redraws = 0; ; redraws++) {
        const drawn = this.science.simulator.ask(type, random, this.setting, this.trajectory);
        const gist = gistOf(drawn.question);
        if (asked.has(gist) && redraws < mostRedraws) continue;
        asked.add(gist);
        return drawn;
      }
    });
  }

  private answer({ question, key }: KeyedQuestion, action: Action): ReturnType<World['act']> {
    const { numbers } = this.science.simulator;
    const method = this.science.method(this.task.physics, this.task.difficulty);
    const scoreOf = (answer: ScienceAnswer): number =>
      rounded(grade(question, answer, key, numbers?.width).score, 4);
    const baselines = {
      constant: scoreOf(
        question.form === 'number' && numbers ? numbers.constant : indifferent(question),
      ),
      prior: scoreOf(answerFrom(priorWorldsOf(this.science), method, question)),
      oracle: scoreOf(keyAsAnswer(question, key)),
    };
    const given = answerIn(action, question);
    const measures: Measures = {
      score: given ? scoreOf(given) : 0,
      grade: { type: question.type, baselines },
      labels: given ? [] : ['unanswered'],
    };
    if (given && measures.grade) {
      const [stated, actual] = grade(question, given, key, numbers?.width).forecast;
      measures.grade.forecast = [rounded(stated), rounded(actual)];
    }
    this.scores.push(measures.score ?? 0);
    return { feedback: given ? VALID : invalid('This is no answer to the question.'), measures };
  }

  private randomFor(purpose: string): Random {
    const { seed, world, position } = this.task;
    return Random.seeded(`${seed}:${world}:${position}:${purpose}`);
  }
}
