import { version as app } from '../../../package.json';
import type { Halt } from '../core/schema/halt';
import { PROMPTS_CHANGED } from '../models/caller';
import { modelsOf } from '../models/schema/endpoints';
import type { PlayableRun, RunContent } from './schema/run';
import type { CommonSpec } from './schema/spec';
import type { Study } from './study';

const WORLD_CHANGED: Halt = {
  cause: 'error',
  message:
    'This run was made with another version of its world, so new episodes would not compare.',
};

export function versionsFor(
  study: Study,
  spec: CommonSpec,
  materials: object,
): NonNullable<RunContent['versions']> {
  const { worldVersion, promptHashes } = study.describe(spec, materials);
  return { app, world: worldVersion, prompts: modelsOf(spec).length > 0 ? promptHashes : {} };
}

/** Keeps a run from mixing versions unnoticed. Accepted prompts are listed beside the earlier ones. */
export function reconcileVersions(
  study: Study,
  { spec, versions, ...materials }: PlayableRun,
  acceptPrompts: boolean,
): { halt?: Halt; versions: RunContent['versions'] } {
  const now = versionsFor(study, spec, materials);
  if (!versions || ![now.world, ...(study.earlierWorlds ?? [])].includes(versions.world))
    return { halt: WORLD_CHANGED, versions };
  const changed = Object.entries(versions.prompts).filter(
    ([name, hash]) => (now.prompts[name] ?? hash) !== hash,
  );
  if (changed.length === 0) return { versions };
  if (!acceptPrompts) return { halt: PROMPTS_CHANGED, versions };
  const earlier = Object.fromEntries(
    changed.map(([name, hash]) => [`${name}@${versions.app}`, hash]),
  );
  return {
    versions: {
      ...now,
      world: versions.world,
      prompts: { ...versions.prompts, ...earlier, ...now.prompts },
    },
  };
}
