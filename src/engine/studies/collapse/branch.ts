import { InputError } from '../../core/schema/errors';
import { sameJson } from '../../core/schema/json';
import { cutOpening } from '../../run/branch';
import type { Episode } from '../../run/schema/episode';
import type { Branch, BranchOptions, RunContent } from '../../run/schema/run';
import { agentSpec } from './schema/agent';
import type { CollapseSummary } from './schema/episode';
import type { CollapseSpec } from './schema/spec';
import { verifyEpisode } from './verify';
import { LOOK } from './worlds/symbolic/calls';

export function planBranch(
  run: RunContent<CollapseSpec>,
  episode: Episode<CollapseSummary>,
  options: BranchOptions,
): { spec: object; branch: Branch } {
  const { task, arm, repeat } = episode.summary;
  const maxSteps = episode.summary.maxSteps ?? undefined;
  const { branch, fields } = cutOpening(
    run,
    episode,
    options,
    verifyEpisode(episode, run),
    maxSteps,
  );
  const agent = options.agent ?? run.spec?.arms[arm]?.agent;
  if (!agent)
    throw new InputError('agent: An imported log has no agent to continue with. Name one.');
  const parsed = agentSpec.safeParse(agent).data;
  const isSame = parsed !== undefined && sameJson(parsed, run.spec?.arms[arm]?.agent);
  // A playbook would have to be learned again, so a branch goes without. Another agent plays unaided,
  // unless the opening holds looks, which only a world with that remedy accepts.
  const { remedy } = run.spec?.arms[arm] ?? {};
  const hasLooked = branch.opening.some(({ action }) => action === LOOK);
  const isHelped = remedy?.kind !== 'playbook' && (isSame || hasLooked);
  if (options.correctBelief && isHelped && remedy?.kind.endsWith('slicing'))
    throw new InputError(
      'correctBelief: An orchestrator holds no belief. Branch with another agent.',
    );
  if (options.correctBelief && parsed?.kind === 'llm' && parsed.loop !== 'three-calls')
    throw new InputError(`correctBelief: The ${parsed.loop} loop holds no belief to correct.`);
  const { canLook, ...setting } = task;
  const load = { sc: [task.sc], dd: [task.dd] };
  return {
    branch: { ...branch, ...(isSame && parsed.kind !== 'llm' && { sameAgent: { repeat } }) },
    spec: {
      ...setting,
      ...fields,
      ...load,
      workflow: run.spec?.workflow,
      episodes: 1,
      maxSteps,
      stopEarly: run.spec?.stopEarly,
      arms: [{ agent, ...(isHelped && { remedy }) }],
    },
  };
}
