import { at } from '../../core/random';
import { InputError } from '../../core/schema/errors';
import { sameJson } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { check, z } from '../../core/schema/zod';
import { describeModel } from '../../models/schema/model';
import { cutOpening, NOTHING_TO_BRANCH_FROM } from '../../run/branch';
import { forecastOf } from '../../run/forecast';
import type { ArmInfo } from '../../run/schema/run';
import type { Study } from '../../run/study';
import { successBy } from '../../run/totals';
import { replayIn } from '../../run/verify';
import { kOfN } from '../../stats/shares';
import { PROMPT_HASHES } from './agents/prompts';
import { reportOf } from './report';
import { scienceAgent, type MemoryArm } from './schema/arm';
import type { MemorySummary } from './schema/episode';
import type { MemoryReport } from './schema/report';
import { SCIENCES } from './schema/science';
import { episodesOfArm, plannedEpisodes, type MemorySpec } from './schema/spec';
import { titleOfWorlds, worldsOf } from './schema/worlds';
import { MemorySequence, type MemoryRun } from './sequence';
import { sizeOf } from './sizes';
import { createScienceWorld, WORLD_VERSION } from './worlds';

type MemoryStudy = Study<MemorySpec, MemorySummary, object, MemoryReport>;

const TITLES = {
  oracle: 'oracle control',
  idle: 'idle control',
  observer: 'Observer',
  actor: 'ACTOR',
  'simple-world-model': 'SimpleWorldModel',
  ace: 'ACE',
};

function describeArm({ name, agent, memory, scenario }: MemoryArm): ArmInfo {
  const model = 'model' in agent ? agent.model : undefined;
  const policy = scenario ? 'scripted' : 'policy' in agent && agent.policy;
  const words = [
    TITLES[agent.kind],
    model && `on ${describeModel(model)}`,
    memory.kind !== 'none' && memory.kind !== 'ace' && `with ${memory.kind} memory`,
    policy && `(${policy} experiments)`,
  ];
  return { name, agent: words.filter(Boolean).join(' '), driver: model ? 'model' : 'simulated' };
}

function titleOf(spec: MemorySpec): string {
  const { arms, transfer, difficulty } = spec;
  const players = arms.length > 3 ? `${arms.length} arms` : arms.map(({ name }) => name).join('; ');
  const worlds = `${titleOfWorlds(spec)}${difficulty === 'hard' ? ', hard' : ''}`;
  return `${players} ${transfer ? `from ${SCIENCES[transfer.from].title} to` : 'on'} ${worlds}`;
}

function* sequencesOf(run: MemoryRun): Generator<MemorySequence> {
  for (let sequence = 0; sequence < run.spec.sequences; sequence++)
    for (const world of worldsOf(run.spec))
      for (const arm of run.spec.arms.keys())
        yield new MemorySequence(run, { arm, sequence, world });
}

const verify: MemoryStudy['verify'] = (episode) => {
  const { task } = episode.summary;
  if (task.seed === null || episode.events.length === 0) return 'skipped';
  return replayIn(createScienceWorld(task), episode);
};

/** A branch is given what the episode had recalled, and keeps no memory of its own. */
const branch: MemoryStudy['branch'] = (run, episode, options) => {
  const { task, arm, sequence, policy } = episode.summary;
  if (task.seed === null || !run.spec) throw new InputError(NOTHING_TO_BRANCH_FROM);
  const cut = cutOpening(run, episode, options, verify(episode, run));
  const played = { ...at(run.spec.arms, arm).agent, ...(policy && { policy }) };
  const { agent } = check(z.object({ agent: scienceAgent }), { agent: options.agent ?? played });
  const isSame =
    !options.correctBelief &&
    !('model' in agent && agent.model) &&
    sameJson(agent, scienceAgent.safeParse(played).data);
  const { version = 1, position, disturbances, questions, ...world } = task;
  const { recollection = { estimates: {}, text: '', shown: [], leftOut: 0 } } =
    episode.events.find((event) => event.type === 'recall') ?? {};
  return {
    branch: {
      ...cut.branch,
      remembered: { version, position, recollection },
      ...(isSame && { sameAgent: { repeat: 0 } }),
    },
    spec: {
      study: 'memory',
      ...world,
      ...cut.fields,
      title: `Branch of ${run.title.slice(0, 120)}, episode ${position} of sequence ${sequence + 1}, after ${counted(options.step, 'action')}`,
      ...(questions > 0 ? { questions } : { scores: 'drawn' }),
      sequences: 1,
      episodes: 1,
      disturbances: Object.entries(disturbances).map(([kind, size]) => ({ kind, size })),
      arms: [{ name: 'branch', agent, memory: 'none' }],
    },
  };
};

/** A memory that holds no number cannot end right or wrong, and goes by its episodes. */
const successOf: MemoryStudy['successOf'] = (run, episodes) => {
  const tested = episodes.filter(({ isPractice }) => !isPractice);
  const byEpisode = successBy(run, tested, ({ sequence }) => sequence);
  return reportOf(run, episodes).arms.map(({ wrong: { k, n } }, arm) =>
    n > 0 ? { ...kOfN(n - k, n), meaning: 'sequences ended right' } : at(byEpisode, arm),
  );
};

export const memory: MemoryStudy = {
  describe: (spec) => ({
    planned: plannedEpisodes(spec),
    title: titleOf(spec),
    arms: spec.arms.map(describeArm),
    worldVersion: WORLD_VERSION,
    promptHashes: PROMPT_HASHES,
  }),
  earlierWorlds: [1],
  forecast: (spec) =>
    forecastOf(
      spec,
      plannedEpisodes(spec),
      spec.arms.map((_, arm) => sizeOf(spec, arm)),
      spec.arms.map((arm) => episodesOfArm(spec, arm)),
    ),
  phases: (run) => [{ sequences: sequencesOf(run) }],
  overview: reportOf,
  report: reportOf,
  successOf,
  verify,
  branch,
};
