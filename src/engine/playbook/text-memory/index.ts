/** The text memory of every study: a reflector draws insights from an episode, and a curator makes small changes of them. */
import { descending, range, sort } from 'd3';
import type { Random } from '../../core/random';
import type { Delta, Entry } from '../../core/schema/entry';
import type { Recollection } from '../../core/schema/lesson';
import type { NotScored } from '../../core/schema/outcome';
import { promptOf, type Answer, type Asker, type Parts } from '../../models/asker';
import { METHOD_SECTION } from '../schema/method';
import { deltasOf } from './deltas';
import { changesReply, INSIGHTS, type Change } from './replies';

export const REPLY = 'Reply with one compact JSON object and nothing else, with these keys:';
export const PLAYBOOK_PART = 'Your playbook, from earlier episodes';

/** How many insights the `random` and `greedy` ablations keep. */
const KEPT = 3;

/** What a study asks of the memory. */
export interface Brief {
  /** Completes "Look back on this episode, to do better". */
  aim: string;
  /** Whether lessons that hold in any world get a section of their own. */
  keepsMethod: boolean;
  /** Whether the curator counts entries as helpful or harmful. */
  isTagging: boolean;
}

export function jobsOf({ aim, keepsMethod, isTagging }: Brief): {
  reflect: string;
  curate: string;
} {
  const sections = ['facts', 'strategies', 'pitfalls', ...(keepsMethod ? [METHOD_SECTION] : [])];
  const curate = [
    `Keep the playbook short, exact and true. Turn the insights into the fewest changes to it, and never repeat what it already says. ${REPLY} "changes", a list in which each is {"op": "add", "section": one of ${sections.map((name) => `"${name}"`).join(', ')}, "text": ...}, {"op": "update", "id": ..., "text": ...} or {"op": "retire", "id": ...}.`,
    isTagging &&
      'For an entry that the insights bear out or go against, add {"op": "tag", "id": ..., "tag": "helpful" or "harmful"}.',
    keepsMethod &&
      `Only "${METHOD_SECTION}" goes with you to other worlds, so it holds lessons on how to experiment and to answer, with none of this world's names or figures.`,
  ];
  return {
    reflect: `Look back on this episode, to do better ${aim} ${REPLY} "insights", a list of up to six lessons, each one sentence that stands alone and gives any figure that you measured.`,
    curate: curate.filter(Boolean).join(' '),
  };
}

export interface Review {
  brief: Brief;
  asker: Asker;
  /** How the episode's own prompts began, so that a provider's cache serves these too. */
  system: string;
  opening: Parts;
  /** What happened, as far as the agent may know it. */
  log: Parts;
  episode: number;
  /** The episode's last. */
  step: number;
  entries: Entry[];
  recalled: Pick<Recollection, 'text' | 'shown'>;
  /** How many times the reflector goes over the episode. */
  rounds?: number;
  /** In place of the curator. */
  ablation?: { kind: 'no_curate' | 'random' | 'greedy'; random: Random };
}

async function reflect(review: Review): Promise<Answer<string[]>> {
  const { brief, asker, system, opening, log, step, recalled, rounds = 1 } = review;
  let insights: string[] = [];
  for (const round of range(1, rounds + 1)) {
    const prompt = promptOf(system, {
      ...opening,
      [PLAYBOOK_PART]: recalled.text,
      ...log,
      'Your insights so far, to check and improve': insights.join('\n'),
      'Your job': jobsOf(brief).reflect,
    });
    const reply = await asker.forJson({ step, call: `reflect/${round}`, prompt }, INSIGHTS);
    if ('stop' in reply) return reply;
    insights = reply.value?.insights ?? insights;
  }
  return { value: insights };
}

function uncurated(insights: string[], { ablation }: Review): Change[] {
  const kept =
    ablation?.kind === 'random'
      ? ablation.random.shuffled(insights).slice(0, KEPT)
      : ablation?.kind === 'greedy'
        ? sort(insights, (a, b) => descending(a.length, b.length)).slice(0, KEPT)
        : insights;
  return kept.map((text) => ({ op: 'add', section: 'insights', text }));
}

/** If the curator cannot be read, the insights are kept as they are. */
async function curate(insights: string[], review: Review): Promise<Change[] | { stop: NotScored }> {
  const { brief, asker, system, opening, step, recalled, ablation } = review;
  if (ablation || insights.length === 0) return uncurated(insights, review);
  const prompt = promptOf(system, {
    ...opening,
    [PLAYBOOK_PART]: recalled.text || 'Empty so far.',
    Insights: insights.join('\n'),
    'Your job': jobsOf(brief).curate,
  });
  const reply = await asker.forJson(
    { step, call: 'curate', prompt },
    changesReply(brief.isTagging),
  );
  return 'stop' in reply ? reply : (reply.value?.changes ?? uncurated(insights, review));
}

export async function learnFrom(review: Review): Promise<Delta[] | { stop: NotScored }> {
  const insights = await reflect(review);
  if ('stop' in insights) return insights;
  const changes = await curate(insights.value ?? [], review);
  if ('stop' in changes) return changes;
  const { entries, recalled, episode, ablation } = review;
  const keepsRepeats = ablation?.kind === 'no_curate';
  return deltasOf(changes, { entries, shown: recalled.shown, episode, keepsRepeats });
}
