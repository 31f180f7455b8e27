/** A run's methods, as a paragraph for a paper. */
import { counted, percent } from '../../core/schema/words';
import type { RunContent } from '../../run/schema/run';
import { SCIENCES, targetOf } from './schema/science';
import type { MemorySpec, Scenario } from './schema/spec';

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
  const { title, unit, tolerance } = targetOf(spec.world);
  const disturbances = spec.disturbances.map(({ kind, from }) => `${kind} from episode ${from}`);
  return [
    `Each arm played ${counted(spec.sequences, 'sequence')} of ${counted(spec.episodes, 'episode')} of ${SCIENCES[spec.world].title} (version ${run.versions?.world}, ${spec.constants} constants, ${spec.physics} physics), on the same seeds from ${spec.seed}, with ${counted(spec.actions, 'action')} an episode.`,
    disturbances.length > 0 && `Disturbances: ${disturbances.join(', ')}.`,
    spec.scores === 'drawn'
      ? 'Scores were drawn.'
      : `Each episode ended with ${counted(spec.questions, 'question')}, keyed by the simulator and graded by a strictly proper kernel score.`,
    armsText(run, spec),
    scenariosText(spec),
    `A sequence is wrong if its memory ends more than ${`${tolerance} ${unit}`.trim()} from the true ${title}.`,
    'The sequence is the unit: rates have 95% Wilson intervals, means 95% t intervals, and arms are compared on shared seeds by paired t intervals and the exact McNemar test, with no adjustment for the number of comparisons.',
  ]
    .filter(Boolean)
    .join(' ');
}
