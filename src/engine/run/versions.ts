import { version as app } from '../../../package.json';
import { PROMPTS_CHANGED } from '../models/caller';
import type { Halt, Materials, RunContent } from './schema/run';
import type { Spec } from '../studies/schema/spec';
import { modelsOf } from '../models/schema/endpoints';
import { studyOf } from '../studies';

const WORLD_CHANGED: Halt = {
  cause: 'error',
  message:
    'This run was made with another version of its world, so new episodes would not compare.',
};

export async function versionsFor(
  spec: Spec,
  materials: Materials,
): Promise<NonNullable<RunContent['versions']>> {
  const { worldVersion, promptHashes } = (await studyOf(spec)).describe(spec, materials);
  return { app, world: worldVersion, prompts: modelsOf(spec).length > 0 ? promptHashes : {} };
}

/** Keeps a run from mixing versions unnoticed. Accepted prompts are listed beside the earlier ones. */
export async function reconcileVersions(
  { spec, versions, ...materials }: RunContent & { spec: Spec },
  acceptPrompts: boolean,
): Promise<{ halt?: Halt; versions: RunContent['versions'] }> {
  const now = await versionsFor(spec, materials);
  if (versions?.world !== now.world) return { halt: WORLD_CHANGED, versions };
  const changed = Object.entries(versions.prompts).filter(
    ([name, hash]) => (now.prompts[name] ?? hash) !== hash,
  );
  if (changed.length === 0) return { versions };
  if (!acceptPrompts) return { halt: PROMPTS_CHANGED, versions };
  const earlier = Object.fromEntries(
    changed.map(([name, hash]) => [`${name}@${versions.app}`, hash]),
  );
  return { versions: { ...now, prompts: { ...versions.prompts, ...earlier, ...now.prompts } } };
}
