/** The size of a model's steps and episodes, from the real prompts of a sample of tasks. */
import { cross, mean, range, sum } from 'd3';
import type { Briefing, Situation } from '../../core/contracts';
import { at } from '../../core/random';
import { canonicalJson } from '../../core/schema/json';
import { textOfRequest } from '../../core/schema/messages';
import { ratesOf } from '../../models/prices';
import { modelsOf } from '../../models/schema/endpoints';
import type { Amount } from '../../models/schema/ledger';
import type { ModelSpec } from '../../models/schema/model';
import { CHARACTERS_PER_TOKEN } from '../../models/tokens';
import { TOKENS_PER_CHARACTER } from '../../run/forecast';
import type { Range } from '../../stats/schema';
import { ChatPrompts } from './agents/llm/chat-prompts';
import { Prompts } from './agents/llm/prompts';
import type { Load } from './boundary';
import { stepBudgetFor, taskOf } from './plan';
import { samplePlaybookText } from './remedies/playbook';
import { historyLimitOf, type LlmSpec } from './schema/agent';
import { sliceSize } from './schema/remedy';
import {
  climbs,
  episodesOfArm,
  measuredEpisodes,
  practiceOf,
  type CollapseSpec,
} from './schema/spec';
import type { WorldState } from './schema/state';
import { COMMON_MAX_SC } from './schema/task';
import { createWorld } from './worlds';
import { heardPerStep } from './worlds/workflow/dialogue/transcript';

/** What a plan and a check, or a tool call, or a delta, take to write. */
const SHORT_REPLY_CHARACTERS = 250;
const TOKENS_PER_THING = 25;
/** These bound the work, which is mostly solving, however large the grid. */
const [SIZES_SAMPLED, DENSITIES_SAMPLED, WORLDS_SAMPLED] = [6, 4, 120];

export interface StepSize {
  /** What a step sends and gets at the start of an episode. */
  input: number;
  output: number;
  /** What each step adds to a chat, and the most that it keeps of that. */
  growth: number;
  mostKept: number;
  /** The dearest single call, prompt and reply, without any history. */
  largestCall: number;
}

/** It stands for all of an arm's episodes at the loads nearest to it. */
export interface CellForecast extends Load {
  arm: number;
  episodes: Range;
  model: ModelSpec;
  callsPerStep: number;
  /** What a remedy may multiply a step's calls and cost by, at the high end. */
  overhead: number;
  /** In characters. */
  size: StepSize;
  /** From a shortest plan to the whole step budget. */
  steps: Range;
}

function spread(levels: number[], most: number): number[] {
  if (levels.length <= most) return levels;
  return range(most).map((index) =>
    at(levels, Math.round((index * (levels.length - 1)) / (most - 1))),
  );
}

/** The size of what an agent is shown at once, and how many times a step. */
function slicingOf(
  spec: CollapseSpec,
  arm: number,
  { sc, dd }: Load,
): { sc: number; turns: number } {
  const { remedy } = at(spec.arms, arm);
  const size =
    remedy?.kind === 'slicing'
      ? sliceSize(remedy, dd)
      : remedy?.kind === 'token-slicing'
        ? remedy.tokenCap / TOKENS_PER_THING
        : sc;
  if (size >= sc) return { sc, turns: 1 };
  // Each id is searched for in rounds that keep one of every slice, and earlier picks take up room.
  const pool = remedy?.kind === 'slicing' && !spec.workflow ? sc / dd : sc;
  const searches = sum(range(dd), (picked) => pool / (Math.max(2, size - 2 - picked) - 1));
  return { sc: Math.max(5, Math.round(size)), turns: 1 + searches };
}

function sampleTask(
  spec: CollapseSpec,
  arm: number,
  agent: LlmSpec,
  load: Load,
  offset: number,
): Pick<CellForecast, 'size' | 'steps'> {
  const { sc, turns } = slicingOf(spec, arm, load);
  const world = createWorld(taskOf(spec, arm, { ...load, sc }, offset), spec.workflow);
  const { truth, observation: first } = world.look();
  // A workflow's first observation is empty, and fills as records are read.
  const observation = spec.workflow ? { ...first, state: truth } : first;
  const recalled = samplePlaybookText(practiceOf(at(spec.arms, arm)));
  const situation = { step: 0, observation, history: [], denials: [], recalled };
  const planLength = world.solve().length;
  const budget = stepBudgetFor(spec, arm, planLength);
  const { inputs, growth: perResult } = promptSizes(world.briefing, agent, truth, situation);
  const growth = perResult && perResult + heardPerStep(world);

  const state = agent.loop === 'three-calls' ? canonicalJson(truth).length : 0;
  const output =
    SHORT_REPLY_CHARACTERS +
    (agent.update === 'delta' ? SHORT_REPLY_CHARACTERS + state / planLength : state);
  return {
    size: {
      input: turns * sum(inputs),
      output: turns * output,
      // Each slice is a conversation of its own.
      growth: turns > 1 ? 0 : growth,
      mostKept: historyLimitOf(agent) * CHARACTERS_PER_TOKEN,
      largestCall: Math.max(...inputs) + output,
    },
    steps: { low: Math.min(planLength, budget), high: budget },
  };
}

function promptSizes(
  briefing: Briefing<WorldState>,
  agent: LlmSpec,
  truth: WorldState,
  situation: Situation<WorldState>,
): { inputs: number[]; growth: number } {
  if (agent.loop === 'chat') {
    const chat = new ChatPrompts(briefing, agent);
    const opening = textOfRequest({
      ...chat,
      messages: [{ role: 'user', text: chat.opening(situation) }],
    });
    return {
      inputs: [opening.length],
      growth: chat.result(0, situation).length + SHORT_REPLY_CHARACTERS,
    };
  }
  const prompts = new Prompts(briefing, agent);
  const sent =
    agent.loop === 'tools'
      ? [prompts.act(new Map(), situation)]
      : [
          prompts.update(truth, situation),
          prompts.plan(truth, situation),
          prompts.check(truth, 'noop', [], situation),
        ];
  return { inputs: sent.map(({ system, user }) => system.length + user.length), growth: 0 };
}

/** The characters of history that a step is sent. */
export function historyAt({ growth, mostKept }: StepSize, step: number): number {
  return Math.min(step * growth, mostKept);
}

/**
 * What the first steps of an episode take, as if every character were a token. At best a chat's past is read
 * from the provider's cache. At worst nothing is, and all is written to it.
 */
export function outlayOf(
  size: StepSize,
  model: ModelSpec,
  steps: number,
  end: keyof Range,
): Amount {
  const total = { tokens: 0, usd: 0 };
  for (let step = 0; step < steps; step++) {
    const sent = size.input + historyAt(size, step);
    const { input, output, cacheRead, cacheWrite } = ratesOf(
      model,
      sent * TOKENS_PER_CHARACTER[end],
    );
    const cached = end === 'low' && size.growth > 0 && step > 0 ? sent - size.growth : 0;
    const fresh = end === 'low' ? input : Math.max(input, cacheWrite);
    const share = Math.min(1, steps - step);
    total.tokens += share * (sent + size.output);
    total.usd +=
      (share * (cached * cacheRead + (sent - cached) * fresh + size.output * output)) / 1e6;
  }
  return total;
}

/** A gate is taken to deny each step once. A practice episode ends with two calls, each taken to cost a step. */
function overheadOf(spec: CollapseSpec, arm: number, steps: number): number {
  const played = at(spec.arms, arm);
  if (played.remedy?.kind === 'gate') return 2;
  return 1 + (2 * practiceOf(played)) / episodesOfArm(spec, arm) / steps;
}

function sizesOf(spec: CollapseSpec): number[] {
  if (spec.search === 'grid') return spec.sc;
  const [smallest, largest] = [at(spec.sc, 0), at(spec.sc, spec.sc.length - 1)];
  return climbs(spec)
    ? [...range(Math.log2(largest / smallest)).map((rung) => smallest * 2 ** rung), largest]
    : range(smallest, largest + 1);
}

/** The share of an arm's episodes at a load. A climb may end near its foot, or spend most of them at its top. */
function shareAt(spec: CollapseSpec, load: Load, loads: Load[], end: keyof Range): number {
  const weightOf = ({ sc }: Load): number => (!climbs(spec) ? 1 : end === 'low' ? 1 / sc : sc);
  return weightOf(load) / sum(loads, weightOf);
}

export function forecastCells(spec: CollapseSpec): CellForecast[] {
  const loads = cross(
    spread(sizesOf(spec), SIZES_SAMPLED),
    spread(spec.dd, DENSITIES_SAMPLED),
    (sc, dd) => ({ sc, dd }),
  );
  const episodes = measuredEpisodes(spec) / spec.arms.length / loads.length;
  const seeds = range(
    Math.ceil(Math.min(WORLDS_SAMPLED / loads.length / modelsOf(spec).length, episodes, 10)),
  );

  return spec.arms.flatMap(({ agent }, arm) =>
    agent.kind !== 'llm'
      ? []
      : loads.map((load) => {
          // Large tasks are slow to build, and differ little in size.
          const samples = (load.sc > COMMON_MAX_SC ? [0] : seeds).map((offset) =>
            sampleTask(spec, arm, agent, load, offset),
          );
          const average = (of: (sample: (typeof samples)[number]) => number): number =>
            mean(samples, of) ?? 0;
          return {
            ...load,
            arm,
            episodes: {
              low: episodesOfArm(spec, arm) * shareAt(spec, load, loads, 'low'),
              high: episodesOfArm(spec, arm) * shareAt(spec, load, loads, 'high'),
            },
            callsPerStep: (agent.loop === 'three-calls' ? 3 : 1) * slicingOf(spec, arm, load).turns,
            overhead: overheadOf(
              spec,
              arm,
              average(({ steps }) => steps.high),
            ),
            size: {
              ...at(samples, 0).size,
              input: average(({ size }) => size.input),
              output: average(({ size }) => size.output),
              growth: average(({ size }) => size.growth),
            },
            model: agent.model,
            steps: {
              low: average(({ steps }) => steps.low),
              high: average(({ steps }) => steps.high),
            },
          };
        }),
  );
}
