import type { Preset, StudyId } from '../schema/spec';
import { collapse } from './collapse';
import { memory } from './memory';
import { safety } from './safety';
import type { Study } from './study';

/** Hand each only the specs and episodes of runs that name it. */
export const STUDIES: Record<StudyId, Study> = { collapse, memory, safety };

export const PRESETS: Preset[] = Object.values(STUDIES).flatMap(({ presets }) =>
  Object.entries(presets).map(([id, spec]) => ({ id, title: spec.title, spec })),
);
