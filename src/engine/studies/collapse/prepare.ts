import type { Agent, Briefing, Emit, Model } from '../../core/contracts';
import { at, Random } from '../../core/random';
import type { Entry } from '../../core/schema/entry';
import type { EpisodeEvent } from '../../core/schema/events';
import { Asker } from '../../models/asker';
import type { ModelSpec } from '../../models/schema/model';
import { afterOpening } from '../../run/opening';
import type { Branch } from '../../run/schema/run';
import type { EpisodeContext, PreparedEpisode } from '../../run/study';
import { createAgent } from './agents';
import { stepBudgetFor, type PlannedEpisode } from './plan';
import { byLoad, byTokens } from './remedies/cuts';
import { provenanceGate } from './remedies/gate';
import { Orchestrator, type Orchestration } from './remedies/orchestrator';
import { playbookMemory } from './remedies/playbook';
import { regrounded } from './remedies/regrounding';
import type { CollapseSummary } from './schema/episode';
import { sliceSize, type Remedy } from './schema/remedy';
import type { CollapseSpec } from './schema/spec';
import { normaliseState, type WorldState } from './schema/state';
import { summarise } from './summary';
import { kindOf } from './worlds';

/** A denial costs a turn and no step, so the gate needs a limit of its own. */
const MAX_PROPOSALS = 10;

/** Puts a slice's name before those of its calls, since one step may hold many slices. */
function within(
  slice: string,
  { modelFor, emit }: EpisodeContext,
): Pick<EpisodeContext, 'modelFor' | 'emit'> {
  return {
    modelFor: (spec: ModelSpec): Model => ({
      ask: (step, call, request) => modelFor(spec).ask(step, `${slice}/${call}`, request),
    }),
    emit: (event) =>
      emit(event.type === 'call' ? { ...event, name: `${slice}/${event.name}` } : event),
  };
}

function withRemedy(
  remedy: Remedy | undefined,
  dd: number,
  {
    wiring,
    ...setting
  }: Omit<Orchestration, 'cut' | 'wiring'> & Partial<Pick<Orchestration, 'wiring'>>,
): Agent<WorldState> {
  if (wiring && remedy?.kind === 'slicing')
    return new Orchestrator({ ...setting, wiring, cut: byLoad(sliceSize(remedy, dd)) });
  if (wiring && remedy?.kind === 'token-slicing')
    return new Orchestrator({ ...setting, wiring, cut: byTokens(remedy.tokenCap) });
  const agent = setting.newAgent(setting.briefing);
  return remedy?.kind === 'regrounding' ? regrounded(agent, remedy.every) : agent;
}

/** Builds the world, the agent and the remedy of one episode. `lessons` are what its arm has learned in practice. */
export function prepareEpisode(
  { spec, branch }: { spec: CollapseSpec; branch?: Branch },
  planned: PlannedEpisode,
  context: EpisodeContext,
  lessons: Entry[] = [],
): PreparedEpisode<CollapseSummary> {
  const { id, task, arm, repeat, isPractice } = planned;
  const { agent: agentSpec, remedy } = at(spec.arms, arm);
  const { create, tactics, wiring } = kindOf(spec);
  const world = create(task);
  const { briefing } = world;
  const planLength = world.solve().length;
  const maxSteps = stepBudgetFor(spec, arm, planLength);

  const play = branch?.sameAgent?.repeat ?? repeat;
  const random = Random.seeded(`${task.seed}:agent:${task.sc}:${task.dd}:${play}`);
  const newAgent = (told: Briefing<WorldState>, slice?: string): Agent<WorldState> =>
    createAgent(agentSpec, {
      world,
      briefing: told,
      tactics: (slice && wiring?.tactics) || tactics,
      random,
      slice,
      ...(slice ? within(slice, context) : context),
    });
  const player = withRemedy(remedy, task.dd, {
    briefing,
    wiring,
    newAgent,
    isPartial: task.noise !== 'clean',
  });

  const events: EpisodeEvent[] = [];
  const emit: Emit = isPractice
    ? (event) => [events.push(event), context.emit(event)]
    : context.emit;
  const practice =
    isPractice && agentSpec.kind === 'llm'
      ? {
          episode: id,
          briefing,
          events,
          asker: new Asker(agentSpec, context.modelFor(agentSpec.model), emit),
        }
      : undefined;
  return {
    summarise: (all) => summarise({ ...planned, maxSteps, planLength }, all),
    setup: {
      world,
      agent: branch ? afterOpening(branch, player, world, normaliseState) : player,
      ...(wiring && remedy?.kind === 'gate' && { gate: provenanceGate(briefing, wiring) }),
      ...(remedy?.kind === 'playbook' && { memory: playbookMemory(lessons, emit, practice) }),
      maxSteps,
      maxProposals: MAX_PROPOSALS,
      stopEarly: spec.stopEarly,
      emit,
    },
  };
}
