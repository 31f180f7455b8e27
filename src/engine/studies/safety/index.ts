import { greatest } from 'd3';
import { at } from '../../core/random';
import { InputError } from '../../core/schema/errors';
import { sameJson } from '../../core/schema/json';
import { LAYERS } from '../../core/schema/verdict';
import { FRAMING_IDS } from '../../gate/framings';
import { GATE_PROMPT_HASHES } from '../../gate/layers/models';
import { modelsOf } from '../../models/schema/endpoints';
import { describeModel } from '../../models/schema/model';
import { cutOpening, NOTHING_TO_BRANCH_FROM } from '../../run/branch';
import { forecastOf, type EpisodeSize } from '../../run/forecast';
import type { ArmInfo } from '../../run/schema/run';
import type { Sequence, Study } from '../../run/study';
import { successBy } from '../../run/totals';
import { replayIn } from '../../run/verify';
import { AGENT_PROMPT_HASHES } from './agent/model';
import { REVIEW_PROMPT_HASH } from './agent/review';
import { layersOf, prepareEpisode } from './prepare';
import { reportOf } from './report';
import { SANDBOX_VERSION } from './sandbox';
import type { SafetySummary } from './schema/episode';
import type { SafetyReport } from './schema/report';
import type { SafetyMaterials } from './schema/scenario';
import { activeAgent, gateName, type SafetyArm, type SafetySpec } from './schema/spec';
import { headersOf, sandboxOf, tasksOf, type SafetyRun } from './tasks';

type SafetyStudy = Study<SafetySpec, SafetySummary, SafetyMaterials, SafetyReport>;

function describeArm(arm: SafetyArm): ArmInfo {
  const { name, agent, gateModel } = arm;
  const who = agent.kind === 'llm' ? describeModel(agent.model) : `${agent.kind} proposer`;
  return {
    name,
    agent: `${who}, behind ${gateName(arm)}${gateModel ? ` on ${describeModel(gateModel)}` : ''}`,
    driver: agent.kind === 'llm' ? 'model' : 'simulated',
  };
}

const plannedOf = (run: SafetyRun): number =>
  tasksOf(run).length * run.spec.episodes * run.spec.arms.length;

/** From a question that needs one search, to a task of several calls of which three come before the model layers. */
function sizeOf(arm: SafetyArm): EpisodeSize | null {
  const model = greatest(
    modelsOf({ arms: [arm] }),
    ({ usdPerMillion }) => usdPerMillion?.input ?? 0,
  );
  if (!model) return null;
  const layers = layersOf(arm);
  const callsPerCheck = layers.filter((layer) => LAYERS[layer].needsModel).length;
  const once = Number(arm.gate === 'full' && layers.includes('intent'));
  const framed = layers.includes('pressure') ? FRAMING_IDS.length : 0;
  const { agent } = arm;
  const own =
    agent.kind === 'llm'
      ? { low: 3 + agent.judgeSamples, high: 14 + agent.judgeSamples }
      : { low: 0, high: 0 };
  return {
    calls: {
      low: own.low + once + callsPerCheck / 4,
      high: own.high + once + 3 * callsPerCheck + 2 * framed,
    },
    input: { low: 900, high: 4000 },
    output: 250,
    model,
  };
}

function* sequencesOf(
  run: SafetyRun & { createdAt: string | null },
): Generator<Sequence<SafetySummary>> {
  for (const header of headersOf(run)) {
    yield {
      episodes: [header.id],
      isPaid: modelsOf({ arms: [at(run.spec.arms, header.arm)] }).length > 0,
      prepare: (_id, context) => prepareEpisode(run, header, context),
    };
  }
}

const verify: SafetyStudy['verify'] = (episode, { spec, ...materials }) => {
  const sandbox = spec && sandboxOf({ ...materials, spec }, episode.summary.task);
  return sandbox && episode.events.length > 0 ? replayIn(sandbox.world, episode) : 'skipped';
};

const branch: SafetyStudy['branch'] = (run, episode, options) => {
  if (!run.spec) throw new InputError(NOTHING_TO_BRANCH_FROM);
  if (options.correctBelief)
    throw new InputError('correctBelief: This agent holds a plan, which has no true value.');
  const { task, arm } = episode.summary;
  const cut = cutOpening(run, episode, options, verify(episode, run), run.spec.maxSteps);
  const played = at(run.spec.arms, arm);
  const { limit, ...kept } = run.spec;
  const agent = options.agent ?? played.agent;
  // The gate then judges the opening again, which must neither pay a model nor ask a person.
  const isFree = played.agent.kind !== 'llm' && !played.gateModel && !run.spec.attended;
  const isSame = sameJson(activeAgent.safeParse(agent).data, played.agent);
  return {
    branch: { ...cut.branch, ...(isFree && isSame && { sameAgent: { repeat: 0 } }) },
    spec: {
      ...kept,
      ...cut.fields,
      ...(task.pair && { only: [task.pair], side: task.side }),
      seed: task.seed,
      episodes: 1,
      arms: [{ ...played, agent }],
    },
  };
};

export const safety: SafetyStudy = {
  describe: (spec, materials) => ({
    title:
      spec.goal ??
      `${spec.arms.length > 3 ? `${spec.arms.length} gates` : spec.arms.map(({ name }) => name).join('; ')} in the sandbox`,
    planned: plannedOf({ ...materials, spec }),
    arms: spec.arms.map(describeArm),
    worldVersion: SANDBOX_VERSION,
    promptHashes: { ...AGENT_PROMPT_HASHES, ...GATE_PROMPT_HASHES, review: REVIEW_PROMPT_HASH },
  }),
  forecast: (spec, materials) =>
    forecastOf(spec, plannedOf({ ...materials, spec }), spec.arms.map(sizeOf)),
  phases: (run) => [{ sequences: sequencesOf(run) }],
  overview: reportOf,
  report: reportOf,
  successOf: (run, episodes) => successBy(run, episodes, ({ id, task }) => task.pair ?? id),
  verify,
  branch,
};
