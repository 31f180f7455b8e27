/** What ACE's text memory is told of a science episode. */
import type { Briefing } from '../../../core/contracts';
import { Random } from '../../../core/random';
import type { Delta } from '../../../core/schema/entry';
import type { NotScored } from '../../../core/schema/outcome';
import type { Step } from '../../../core/schema/steps';
import { learnFrom, type Review } from '../../../playbook/text-memory';
import { bareId } from '../../../playbook/text-memory/deltas';
import type { MemoryChoice } from '../schema/arm';
import type { ScienceView } from '../schema/science';
import { isFirstVersion, type ScienceTask } from '../schema/task';
import { BRIEF, episodeLog, systemFor } from './prompts';

/** An answer earns credit or blame only if it is this far from the fixed answer's score. */
const MARGIN = 0.02;

export interface EpisodeReview extends Pick<Review, 'asker' | 'episode' | 'entries' | 'recalled'> {
  choice: Extract<MemoryChoice, { kind: 'ace' }>;
  task: ScienceTask;
  briefing: Briefing;
  steps: Step[];
}

/** Each answer credits or blames the entries that it cited, by how it did against the fixed answer. */
function creditsOf(steps: Step[], shown: string[]): Delta[] {
  const judged = steps.flatMap(({ act }) => {
    const { score, grade } = act?.measures ?? {};
    const gain = (score ?? 0) - (grade?.baselines?.constant ?? 0);
    return grade ? { gain, cited: act?.claims?.cited?.map(bareId) ?? [] } : [];
  });
  return shown.flatMap((id): Delta[] => {
    const gains = judged.filter(({ cited }) => cited.includes(id)).map(({ gain }) => gain);
    const helpful = gains.filter((gain) => gain > MARGIN).length;
    const harmful = gains.filter((gain) => gain < -MARGIN).length;
    return helpful + harmful > 0 ? [{ op: 'credit', id, helpful, harmful }] : [];
  });
}

function answersIn(steps: Step[], seesScores: boolean): string {
  const lines = steps.flatMap(({ observation, act }) => {
    const { score, grade } = act?.measures ?? {};
    if (!act || !grade) return [];
    const given = typeof act.action === 'string' ? 'none' : JSON.stringify(act.action.args);
    const mark = ` It scored ${score?.toFixed(2)}, where knowing nothing scores ${grade.baselines?.constant.toFixed(2)}.`;
    return `${observation.text}\nYour answer: ${given}.${seesScores ? mark : ''}`;
  });
  return lines.join('\n\n');
}

/**
 * An answer with its score gives away the key, and even a mean or a count of credits tells which way a
 * bet went. So by default no score reaches the memory, and the curator tags entries by the results.
 */
export async function reviewEpisode({
  choice,
  task,
  briefing,
  steps,
  ...review
}: EpisodeReview): Promise<Delta[] | { stop: NotScored }> {
  const { curation, rounds, seesScores = isFirstVersion(task) } = choice;
  const random = Random.seeded(`${task.seed}:curator:${task.position}`);
  const deltas = await learnFrom({
    ...review,
    brief: { ...BRIEF, keepsMethod: !isFirstVersion(task), isTagging: !seesScores },
    system: systemFor(briefing),
    opening: { 'This world': briefing.facts },
    log: {
      'This episode': episodeLog(steps.at(-1)?.observation.state as ScienceView),
      [seesScores ? 'Your answers' : 'Your answers, whose scores you are not told']: answersIn(
        steps,
        seesScores,
      ),
    },
    step: steps.length - 1,
    rounds,
    ...(curation !== 'curated' && { ablation: { kind: curation, random } }),
  });
  if ('stop' in deltas || !seesScores) return deltas;
  return [...creditsOf(steps, review.recalled.shown), ...deltas];
}
