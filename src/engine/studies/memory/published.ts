/** The source project's scores, from its README. See docs/reference/methods.md. */
import { SCIENCE_IDS } from '../../playbook/schema/parameters';
import type { ScienceAgent } from './schema/arm';
import type { PublishedScores } from './schema/report';
import type { MemorySpec } from './schema/spec';
import { worldsOf } from './schema/worlds';

type Row = PublishedScores['rows'][number];

function row(
  agent: string,
  episodes: number,
  scores: [number, number, number],
  overall: number,
): Row {
  const [hot_pot, switch_light, chem_tile] = scores;
  return { agent, episodes, byWorld: { hot_pot, switch_light, chem_tile }, overall };
}

const ROWS: Partial<Record<ScienceAgent['kind'], Row>> = {
  'simple-world-model': row('SimpleWorldModel with a playbook', 9, [0.797, 0.792, 0.95], 0.846),
  observer: row('Observer', 201, [0.712, 0.651, 0.718], 0.694),
  actor: row('ACTOR', 150, [0.811, 0.696, 0.924], 0.812),
  ace: row('ACE', 155, [0.768, 0.675, 0.705], 0.703),
};

const NOTE =
  'The published scores do not compare with those here: the source graded Claude Sonnet 4.5’s free-text answers by keywords. It published no result of its 30-episode validation.';

export function publishedFor(spec: MemorySpec | null): PublishedScores | null {
  if (!spec || worldsOf(spec).length < SCIENCE_IDS.length || spec.scores === 'drawn') return null;
  const rows = [...new Set(spec.arms.flatMap(({ agent }) => ROWS[agent.kind] ?? []))];
  return rows.length > 0 ? { note: NOTE, rows } : null;
}
