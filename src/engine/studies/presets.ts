import { PRESETS as collapse } from './collapse/presets';
import { PRESETS as memory } from './memory/presets';
import { PRESETS as safety } from './safety/presets';
import type { Preset } from './schema/spec';

export const PRESETS: Preset[] = Object.entries({ ...collapse, ...memory, ...safety }).map(
  ([id, spec]) => ({ id, title: spec.title, spec }),
);
