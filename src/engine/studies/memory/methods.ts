/** A run's methods, as a paragraph for a paper. */
import { counted, percent } from '../../core/schema/words';
import type { RunContent } from '../../run/schema/run';
import type { Scenario } from './schema/arm';
import { SCIENCES, targetOf } from './schema/science';
import type { MemorySpec } from './schema/spec';
import { titleOfWorlds, worldsOf } from './schema/worlds';

const ORDERS = { first: 'before', last: 'after', shuffled: 'shuffled among' };

function scenariosText({ arms, scenarios }: MemorySpec): string | false {
  const { cyclerEpisodes, cyclerOrder, burstChance, burstsFrom, changeFrom } = scenarios;
  const bursts = `steady, with a ${percent(burstChance)} chance of a burst in each episode`;
  const texts: Record<Scenario, string> = {
    trap: `${counted(cyclerEpisodes, 'cycler episode')} ${ORDERS[cyclerOrder]} steady ones`,
    clean: 'steady',
    bursts: `${bursts} from episode ${burstsFrom}`,
    'early-bursts': bursts,
    change: `steady, with a change from episode ${changeFrom}`,
    cycler: 'cycler only',
  };
  const played = [...new Set(arms.flatMap(({ scenario }) => scenario ?? []))];
  return (
    played.length > 0 &&
    `Scenarios: ${played.map((scenario) => `${scenario} (${texts[scenario]})`).join(', ')}.`
  );
}

/** An arm that is repeated over scenarios is described once. */
function armsText({ arms }: RunContent, spec: MemorySpec): string {
  const described = arms.map(({ name, agent, driver }, arm) => {
    const scenario = spec.arms[arm]?.scenario;
    return `"${scenario ? name.replace(`, ${scenario}`, '') : name}" (${agent}; ${driver})`;
  });
  return `Arms: ${[...new Set(described)].join(', ')}.`;
}

export function methodsOf(run: RunContent<MemorySpec>): string {
  const { spec } = run;
  if (!spec)
    return 'Imported episodes, in the order of their timestamps, read by the robust hierarchical memory.';
  const { transfer, difficulty } = spec;
  const misses = worldsOf(spec).map((world) => {
    const { title, unit, tolerance } = targetOf(world);
    return `more than ${`${tolerance} ${unit}`.trim()} from the true ${title}`;
  });
  const disturbances = spec.disturbances.map(({ kind, from }) => `${kind} from episode ${from}`);
  return [
    `Each arm played ${counted(spec.sequences, 'sequence')} of ${counted(spec.episodes, 'episode')} of ${misses.length > 1 ? 'each of ' : ''}${titleOfWorlds(spec)} (version ${run.versions?.world}, ${spec.constants} constants, ${spec.physics} physics${difficulty === 'hard' ? ', the hard setting' : ''}), on the same seeds from ${spec.seed}, with ${counted(spec.actions, 'action')} an episode.`,
    transfer &&
      `Before each sequence, an arm with a memory practised for ${counted(transfer.episodes, 'episode')} of ${SCIENCES[transfer.from].title} and kept only its lessons of method. An arm that practised in the tested world instead kept everything. Practice is not scored.`,
    misses.length > 1 &&
      'Each world had a memory of its own. An overall score weighs the worlds equally.',
    disturbances.length > 0 && `Disturbances: ${disturbances.join(', ')}.`,
    spec.scores === 'drawn'
      ? 'Scores were drawn at random, and do not depend on what the agent did.'
      : `Each episode ended with ${counted(spec.questions, 'question')}, whose right answers came from the simulator. Answers were graded by a strictly proper kernel score, which rewards honest forecasts.`,
    armsText(run, spec),
    scenariosText(spec),
    `A sequence is wrong if its memory ends ${misses.join(', or ')}.`,
    'Each sequence counts as one observation. Rates have 95% Wilson intervals, means 95% t intervals, and arms are compared on shared seeds by paired t intervals and the exact McNemar test, with no adjustment for the number of comparisons.',
  ]
    .filter(Boolean)
    .join(' ');
}
