import type { PlaybookLibrary } from '../playbook/lookup';
import type { RulesLibrary } from './audit/decisions/plan';
import type { TraceLibrary } from './audit/review/plan';
import type { SafetyLibrary } from './safety/materials';
import type { Materials } from './schema/run';
import type { Spec } from './schema/spec';

/** Where the things that a spec names are looked up. */
export type Library = PlaybookLibrary & SafetyLibrary & TraceLibrary & RulesLibrary;

/** A copy of all that a spec names but does not hold. What is `inherited` goes before the library. */
export async function materialsOf(
  spec: Spec,
  library: Library,
  inherited: Materials = {},
): Promise<Materials> {
  switch (spec.study) {
    case 'collapse':
      return {};
    case 'memory':
      return (await import('./memory/materials')).materialsOf(spec, library, inherited);
    case 'safety':
      return (await import('./safety/materials')).materialsOf(spec, library, inherited);
    case 'decisions':
      return (await import('./audit/decisions/plan')).materialsOf(spec, library, inherited);
    case 'review':
      return (await import('./audit/review/plan')).materialsOf(spec, library, inherited);
    case 'drafting':
      return (await import('./audit/drafting/brief')).materialsOf(spec, library, inherited);
  }
}
