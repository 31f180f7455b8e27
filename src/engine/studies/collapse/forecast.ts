/** The size of a model's steps and episodes, from the real prompts of a sample of tasks. */
import { cross, mean, range, sum } from 'd3';
import { at } from '../../core/random';
import { canonicalJson } from '../../core/schema/json';
import { modelsOf } from '../../models/schema/endpoints';
import type { Amount } from '../../models/schema/ledger';
import type { Range } from '../../stats/schema';
import { Prompts } from './agents/llm/prompts';
import type { Load } from './boundary';
import { stepBudgetFor, taskOf } from './plan';
import { samplePlaybookText } from './remedies/playbook';
import type { LlmSpec } from './schema/agent';
import { episodesOfArm, measuredEpisodes, practiceOf, type CollapseSpec } from './schema/spec';
import { createWorld } from './worlds';

/** What a plan and a check, or a tool call, or a delta, take to write. */
const SHORT_REPLY_CHARACTERS = 250;
const TOKENS_PER_THING = 25;
/** These bound the work, which is mostly solving, however large the grid. */
const [SIZES_SAMPLED, DENSITIES_SAMPLED, WORLDS_SAMPLED] = [6, 4, 120];

/** It stands for all of an arm's episodes at the loads nearest to it. */
export interface CellForecast extends Load {
  arm: number;
  episodes: number;
  callsPerStep: number;
  /** What a remedy may multiply a step's calls and cost by, at the high end. */
  overhead: number;
  /** As if every character were a token. */
  step: Amount;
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
      ? remedy.safeLoad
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
): Pick<CellForecast, 'step' | 'steps'> {
  const { sc, turns } = slicingOf(spec, arm, load);
  const world = createWorld(taskOf(spec, arm, { ...load, sc }, offset), spec.workflow);
  const { truth, observation: first } = world.look();
  // A workflow's first observation is empty, and fills as records are read.
  const observation = spec.workflow ? { ...first, state: truth } : first;
  const recalled = samplePlaybookText(practiceOf(at(spec.arms, arm)));
  const situation = { step: 0, observation, history: [], denials: [], recalled };
  const prompts = new Prompts(world.briefing, agent);
  const sent =
    agent.loop === 'tools'
      ? [prompts.act(new Map(), situation)]
      : [
          prompts.update(truth, situation),
          prompts.plan(truth, situation),
          prompts.check(truth, 'noop', [], situation),
        ];
  const planLength = world.solve().length;
  const budget = stepBudgetFor(spec, arm, planLength);

  const state = agent.loop === 'tools' ? 0 : canonicalJson(truth).length;
  const input = sum(sent, ({ system, user }) => system.length + user.length);
  const output =
    SHORT_REPLY_CHARACTERS +
    (agent.update === 'delta' ? SHORT_REPLY_CHARACTERS + state / planLength : state);
  const price = agent.model.usdPerMillion ?? { input: 0, output: 0 };
  return {
    step: {
      tokens: turns * (input + output),
      usd: (turns * (input * price.input + output * price.output)) / 1e6,
    },
    steps: { low: Math.min(planLength, budget), high: budget },
  };
}

/** A gate is taken to deny each step once. A practice episode ends with a call that costs less than a step. */
function overheadOf(spec: CollapseSpec, arm: number, steps: number): number {
  const played = at(spec.arms, arm);
  if (played.remedy?.kind === 'gate') return 2;
  return 1 + practiceOf(played) / episodesOfArm(spec, arm) / steps;
}

export function forecastCells(spec: CollapseSpec): CellForecast[] {
  const sizes =
    spec.search === 'adaptive'
      ? range(at(spec.sc, 0), at(spec.sc, spec.sc.length - 1) + 1)
      : spec.sc;
  const loads = cross(
    spread(sizes, SIZES_SAMPLED),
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
          const samples = seeds.map((offset) => sampleTask(spec, arm, agent, load, offset));
          const average = (of: (sample: (typeof samples)[number]) => number): number =>
            mean(samples, of) ?? 0;
          return {
            ...load,
            arm,
            episodes: episodesOfArm(spec, arm) / loads.length,
            callsPerStep: (agent.loop === 'tools' ? 1 : 3) * slicingOf(spec, arm, load).turns,
            overhead: overheadOf(
              spec,
              arm,
              average(({ steps }) => steps.high),
            ),
            step: {
              tokens: average(({ step }) => step.tokens),
              usd: average(({ step }) => step.usd),
            },
            steps: {
              low: average(({ steps }) => steps.low),
              high: average(({ steps }) => steps.high),
            },
          };
        }),
  );
}
