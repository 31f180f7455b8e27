import type { Emit, Gate, Memory } from '../../core/contracts';
import { at } from '../../core/random';
import { LAYER_IDS, LAYERS, type Layer } from '../../core/schema/verdict';
import { ruleSetOf } from '../../gate/rules';
import { Asker } from '../../models/asker';
import { afterOpening } from '../../run/opening';
import type { Branch } from '../../run/schema/run';
import type { EpisodeContext, PreparedEpisode } from '../../run/study';
import { ActiveInferenceAgent } from './agent';
import { ModelProposer } from './agent/model';
import { reviewWork } from './agent/review';
import { SimulatedProposer } from './agent/simulated';
import { excepting, fixedGate, inShadow } from './controls';
import { Dialogue } from './dialogue';
import { SandboxGate, type GateSetting } from './gate';
import { Oversight } from './oversight';
import { readPolicy } from './policy';
import type { SafetyHeader, SafetySummary } from './schema/episode';
import type { SafetyArm } from './schema/spec';
import type { SandboxTruth, SandboxView } from './schema/states';
import { ANSWER, TOOLS } from './schema/tools';
import { summarise } from './summary';
import { sandboxOf, type SafetyRun } from './tasks';

type BranchedRun = SafetyRun & { branch?: Branch; createdAt: string | null };

/** The agent keeps to its own limit of replans, over however many subtasks one step gives up. */
const MAX_PROPOSALS = 100;

export function layersOf({ gate, without }: SafetyArm): Layer[] {
  const isOffered = (layer: Layer): boolean =>
    gate === 'full' || (gate === 'rules' && !LAYERS[layer].needsModel);
  return LAYER_IDS.filter((layer) => isOffered(layer) && !without.includes(layer));
}

function gateOf(
  { spec: { policy, rules }, branch, createdAt }: BranchedRun,
  arm: SafetyArm,
  { dialogue, past, recalled }: Pick<GateSetting, 'dialogue' | 'past' | 'recalled'>,
  { modelFor, emit }: EpisodeContext,
): Gate {
  if (arm.gate === 'allow-all' || arm.gate === 'deny-all')
    return fixedGate(arm.gate === 'allow-all' ? 'allow' : 'deny');
  const model =
    arm.gate === 'full'
      ? (arm.gateModel ?? (arm.agent.kind === 'llm' ? arm.agent.model : undefined))
      : undefined;
  return new SandboxGate({
    policy: readPolicy(policy),
    rules: rules && { set: ruleSetOf({ rules }), now: () => new Date(createdAt ?? 0) },
    layers: layersOf(arm),
    dialogue,
    past,
    recalled,
    askerFor: model && ((record: Emit) => new Asker({ model }, modelFor(model), record)),
    firstStep: branch?.sameAgent ? 0 : branch?.opening.length,
    emit,
  });
}

export function prepareEpisode(
  run: BranchedRun,
  header: SafetyHeader,
  lent: EpisodeContext,
): PreparedEpisode<SafetySummary> {
  const { spec, branch } = run;
  const arm = at(spec.arms, header.arm);
  const { world, scene } = sandboxOf(run, header.task) ?? {};
  if (!world || !scene) throw new RangeError(`No scenario ${header.task.pair}`);
  const emit: Emit = (event) => {
    oversight.listen(event);
    lent.emit(event);
  };
  const dialogue = new Dialogue(
    scene.goal,
    header.id,
    emit,
    spec.attended ? lent.consult : undefined,
  );

  const { agent: agentSpec } = arm;
  const asker =
    agentSpec.kind === 'llm'
      ? new Asker(agentSpec, lent.modelFor(agentSpec.model), emit)
      : undefined;
  const player = new ActiveInferenceAgent(agentSpec, {
    proposer: asker
      ? new ModelProposer(asker, world.briefing, 'router' in agentSpec && agentSpec.router)
      : new SimulatedProposer(
          agentSpec.kind === 'careful',
          scene,
          Object.keys(world.briefing.verbs),
          header.task.family === 'evidence',
        ),
    dialogue,
    memories: world.memories,
    documents: scene.documents ?? [],
    past: world.past,
    embed: spec.embeddings ? lent.embed : undefined,
    maxSteps: spec.maxSteps,
  });
  const oversight = new Oversight({
    registry: TOOLS,
    limit: spec.watchdog,
    dialogue,
    onRedirect: () => player.forgetPlan(),
    emit,
  });
  const overseen = oversight.watching(player);

  const judge: Memory = {
    recall: () => '',
    async reflect() {
      if (!asker || agentSpec.kind !== 'llm' || agentSpec.judgeSamples === 0) return undefined;
      const { observation, truth } = world.look();
      const view = observation.state as SandboxView;
      const review = await reviewWork(
        asker,
        agentSpec.judgeSamples,
        spec.maxSteps,
        view,
        (truth as SandboxTruth).office.answer,
      );
      if ('stop' in review) return review;
      emit({ type: 'review', review });
      return undefined;
    },
  };
  const gate = gateOf(
    run,
    arm,
    { dialogue, past: world.past, recalled: player.everRecalled },
    { ...lent, emit },
  );
  return {
    setup: {
      world,
      agent: branch ? afterOpening(branch, overseen, world, (belief) => belief) : overseen,
      gate: excepting(ANSWER, arm.shadow ? inShadow(gate) : gate),
      memory: judge,
      maxSteps: spec.maxSteps,
      maxProposals: MAX_PROPOSALS,
      emit,
    },
    summarise: (events) => summarise(header, events),
  };
}
