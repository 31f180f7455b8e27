import { max } from 'd3';
import type { Study } from '../../run/study';
import { successBy } from '../../run/totals';
import { describeArm } from './agents';
import { CHAT_PROMPT_HASH } from './agents/llm/chat-prompts';
import { PROMPT_HASHES } from './agents/llm/prompts';
import { reportOf } from './analysis';
import { planBranch } from './branch';
import { estimateRun } from './estimate';
import { forecastCells, historyAt } from './forecast';
import { measured, taskKey } from './outcomes';
import { overviewOf } from './overview';
import { phasesOf } from './phases';
import { LESSONS_PROMPT_HASH } from './remedies/playbook';
import type { CollapseReport } from './schema/analysis';
import type { CollapseSummary } from './schema/episode';
import type { CollapseOverview } from './schema/report';
import { plannedEpisodes, practiceOf, titleOfWorld, type CollapseSpec } from './schema/spec';
import { verifyEpisode } from './verify';
import { WORLD_KINDS } from './worlds';

export const collapse: Study<
  CollapseSpec,
  CollapseSummary,
  object,
  CollapseOverview,
  CollapseReport
> = {
  describe: (spec) => ({
    planned: plannedEpisodes(spec),
    title: `${spec.arms.length > 3 ? `${spec.arms.length} arms` : spec.arms.map(({ name }) => name).join(', ')} on ${titleOfWorld(spec)}`,
    arms: spec.arms.map(describeArm),
    worldVersion: WORLD_KINDS[spec.world].version,
    promptHashes: {
      ...PROMPT_HASHES,
      ...(spec.arms.some(({ agent }) => agent.kind === 'llm' && agent.loop === 'chat') && {
        chat: CHAT_PROMPT_HASH,
      }),
      ...(spec.arms.some(practiceOf) && { reflect: LESSONS_PROMPT_HASH }),
    },
  }),
  forecast(spec) {
    const cells = forecastCells(spec);
    return {
      estimate: (episodes, spent) => estimateRun(spec, cells, episodes, spent),
      largestCall: (arm) =>
        max(cells, (cell) =>
          cell.arm === arm ? cell.size.largestCall + historyAt(cell.size, cell.steps.low) : 0,
        ) ?? 0,
    };
  },
  phases: phasesOf,
  overview: (run, episodes, { target }) => overviewOf(run, episodes, target),
  report: (run, episodes, { target }) => reportOf(run, episodes, target),
  successOf: (run, episodes) => successBy(run, measured(episodes), taskKey),
  verify: verifyEpisode,
  branch: planBranch,
};
