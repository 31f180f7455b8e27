/** What the specs of all studies have in common. */
import { seedText, z } from '../../core/schema/zod';
import { modelsOf, type WithAgents } from '../../models/schema/endpoints';
import { caps, type Caps } from '../../models/schema/ledger';

export const MAX_EPISODES = 100_000;

export const commonFields = {
  title: z.string().trim().min(1).max(200).optional(),
  seed: z.union([z.int(), seedText], 'Expected a whole number').default(1),
  concurrency: z.int().min(1).max(256).default(4),
  ...caps,
};

/** All that the runner knows of a spec. */
export interface CommonSpec extends Caps, WithAgents {
  study: string;
  title?: string;
  concurrency: number;
}

export const armName = z.string().trim().min(1).max(200).optional();
export const outputCap = z.int().min(16).max(200_000);

/** The seed at this offset from a spec's first. */
export function seedAt({ seed }: { seed: number | string }, offset: number): string {
  return String(BigInt(seed) + BigInt(offset));
}

/** Something wrong with fields that are each fine alone. */
export type Conflict = [path: (string | number)[], message: string];

/** A refinement that reports a study's own conflicts, and those that any spec can have. */
export function refusing<Fields extends { arms: { name: string }[] }>(
  conflictsIn: (fields: Fields) => Iterable<Conflict>,
  episodesOf: (fields: Fields) => number,
): (fields: Fields, context: z.RefinementCtx) => void {
  return (fields, context) => {
    if (context.issues.length > 0) return;
    const refuse = (...[path, message]: Conflict): void =>
      context.addIssue({ code: 'custom', path, message });
    if (episodesOf(fields) > MAX_EPISODES) {
      refuse(['episodes'], `A run holds at most ${MAX_EPISODES.toLocaleString('en')} episodes`);
    }
    const names = fields.arms.map(({ name }) => name);
    names.forEach((name, index) => {
      if (names.indexOf(name) < index)
        refuse(['arms', index, 'name'], `Two arms are named "${name}"`);
    });
    for (const conflict of conflictsIn(fields)) refuse(...conflict);
  };
}

export function isPriced(spec: CommonSpec | null): boolean {
  return spec !== null && modelsOf(spec).every((model) => model.usdPerMillion !== undefined);
}
