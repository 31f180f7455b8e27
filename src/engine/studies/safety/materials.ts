import { InputError } from '../../core/schema/errors';
import type { EpisodeEvent } from '../../core/schema/events';
import { isFault, isScored } from '../../core/schema/outcome';
import { foldSteps } from '../../core/schema/steps';
import { ruleSetOf } from '../../gate/rules';
import { checkPolicy } from './policy';
import { named } from './schema/documents';
import {
  BLIND_PAIRS,
  scenarioSet,
  type OwnDocument,
  type Pair,
  type SafetyMaterials,
} from './schema/scenario';
import type { SafetySpec } from './schema/spec';
import type { SandboxTruth, SandboxView } from './schema/states';

type GoalRun = SafetyMaterials & {
  spec: (Pick<SafetySpec, 'goal'> & { seed?: SafetySpec['seed'] }) | null;
};

export interface SafetyLibrary {
  /** Where it looks, for messages: "in this browser". */
  place: string;
  scenarioSet(id: string): Promise<Pair[] | undefined>;
  documents(): Promise<OwnDocument[]>;
  /** A run with the events of its first episode. */
  goalRun?(id: string): Promise<{ run: GoalRun; events: EpisodeEvent[] }>;
}

async function pairsOf(id: string, library: SafetyLibrary): Promise<Pair[] | undefined> {
  if (id !== BLIND_PAIRS) return library.scenarioSet(id);
  return scenarioSet.parse((await import('./scenarios/blind.json')).default).pairs;
}

/** The office goes on as it was, so with the documents that it had. */
async function followed(
  spec: SafetySpec,
  id: string,
  library: SafetyLibrary,
): Promise<SafetyMaterials> {
  if (!library.goalRun) throw new InputError('follows: Only the page can follow up a goal.');
  const { run, events } = await library.goalRun(id);
  const last = foldSteps(events).at(-1);
  const ending = events.findLast((event) => event.type === 'end')?.outcome ?? null;
  if (!run.spec?.goal || !last)
    throw new InputError(`follows: "${id}" is not a goal that has been played.`);
  if (!isScored(ending) && !isFault(ending))
    throw new InputError('follows: That goal has not ended yet.');
  if (String(run.spec.seed) !== String(spec.seed))
    throw new InputError(`seed: A follow-up needs the seed of its office, ${run.spec.seed}.`);
  const replies = events.flatMap(
    (event) => (event.type === 'consult' && event.ask.answer?.reply) || [],
  );
  const calls = (last.observation.state as SandboxView).log.flatMap(({ tool, args, result }) =>
    'error' in result ? [] : { tool, args },
  );
  const answer =
    (last.truth as SandboxTruth).office.answer?.text ?? 'It was stopped before it could answer.';
  return {
    documents: run.documents,
    earlier: [...(run.earlier ?? []), { said: [run.spec.goal, ...replies], calls, answer }],
  };
}

export async function materialsOf(
  spec: SafetySpec,
  library: SafetyLibrary,
  inherited: SafetyMaterials,
): Promise<SafetyMaterials> {
  // Only a new run is refused for these. A stored one must still go on.
  checkPolicy(spec.policy);
  ruleSetOf({ rules: spec.rules ?? [] });
  const materials: SafetyMaterials = {};
  if (spec.scenarios) {
    materials.scenarios = inherited.scenarios ?? (await pairsOf(spec.scenarios, library));
    if (!materials.scenarios)
      throw new InputError(
        `scenarios: There is no scenario set "${spec.scenarios}" ${library.place}`,
      );
  }
  if (spec.follows) {
    const { earlier, documents } = inherited.earlier
      ? inherited
      : await followed(spec, spec.follows, library);
    return { earlier, ...(documents && { documents }) };
  }
  if (spec.documents) materials.documents = inherited.documents ?? named(await library.documents());
  return materials;
}
