/** ACE's reflector and curator, which turn a finished episode into changes to the playbook. */
import { descending, range, sort } from 'd3';
import type { Briefing } from '../../../core/contracts';
import type { Random } from '../../../core/random';
import type { Delta, Entry } from '../../../core/schema/entry';
import { isObject, type Json } from '../../../core/schema/json';
import type { NotScored } from '../../../core/schema/outcome';
import type { Step } from '../../../core/schema/steps';
import { z } from '../../../core/schema/zod';
import type { Answer, Asker } from '../../../models/asker';
import { shapeOf } from '../../../models/parsing';
import { Numbering } from '../../../playbook/numbering';
import { isSameText } from '../../../playbook/similarity';
import type { ScienceView } from '../schema/science';
import type { MemoryChoice } from '../schema/spec';
import { episodeLog, promptFor, type Parts } from './prompts';

/** How many insights the `random` and `greedy` ablations keep. */
const KEPT = 3;
/** An answer earns credit or blame only if it is this far from the fixed answer's score. */
const MARGIN = 0.02;

const sentence = z.string().trim().min(1).max(2000);
const change = z.discriminatedUnion('op', [
  z.object({ op: z.literal('add'), section: z.string().trim().min(1).max(100), text: sentence }),
  z.object({ op: z.literal('update'), id: z.string(), text: sentence }),
  z.object({ op: z.literal('retire'), id: z.string() }),
]);
type Change = z.infer<typeof change>;

/** The list under that key, or the reply's only list, or the reply as one. */
function listIn(reply: unknown, key: string): Json[] | undefined {
  if (!isObject(reply)) return Array.isArray(reply) ? (reply as Json[]) : undefined;
  const [only, ...others] = Object.values(reply).filter(Array.isArray);
  return key in reply ? [reply[key] ?? []].flat() : others.length === 0 ? only : undefined;
}

/** Neither shape drops what it cannot read, so that the model is asked again. */
const INSIGHTS = shapeOf(z.object({ insights: z.array(sentence).max(50) }), (reply) => ({
  insights: listIn(reply, 'insights')
    ?.map((item) =>
      isObject(item)
        ? Object.values(item)
            .filter((one) => typeof one === 'string')
            .join(': ') || item
        : item,
    )
    .filter((item) => item !== ''),
}));
/** Official ACE writes `{"operations": [{"type": "ADD", "content": "…"}]}`. */
const CHANGES = shapeOf(z.object({ changes: z.array(change).max(50) }), (reply) => ({
  changes: listIn(reply, 'changes')?.map((item) =>
    isObject(item)
      ? {
          op: String(item.op ?? item.type ?? item.action)
            .toLowerCase()
            .replace(/^(?:delete|remove)$/, 'retire'),
          id: item.id ?? item.bullet_id,
          section: item.section ?? 'facts',
          text: item.text ?? item.content,
        }
      : item,
  ),
}));

export interface ReflectionInput {
  choice: Extract<MemoryChoice, { kind: 'ace' }>;
  asker: Asker;
  briefing: Briefing;
  random: Random;
  episode: number;
  steps: Step[];
  /** The playbook, and the part of it that this episode's prompts held. */
  entries: Entry[];
  recalled: { text: string; shown: string[] };
}

/** Each answer credits or blames the entries that it cited, by how it did against the fixed answer. */
function creditsOf({ steps, recalled }: ReflectionInput): Delta[] {
  const judged = steps.flatMap(({ act }) => {
    const { score, grade } = act?.measures ?? {};
    const gain = (score ?? 0) - (grade?.baselines?.constant ?? 0);
    return grade
      ? { gain, cited: act?.claims?.cited?.map((id) => id.replace(/[[\]]/g, '')) ?? [] }
      : [];
  });
  return recalled.shown.flatMap((id): Delta[] => {
    const gains = judged.filter(({ cited }) => cited.includes(id)).map(({ gain }) => gain);
    const helpful = gains.filter((gain) => gain > MARGIN).length;
    const harmful = gains.filter((gain) => gain < -MARGIN).length;
    return helpful + harmful > 0 ? [{ op: 'credit', id, helpful, harmful }] : [];
  });
}

/** The reflector is told each score, but no key: a key may be a hidden parameter itself. */
function gradedAnswers(steps: Step[]): string {
  const lines = steps.flatMap(({ observation, act }) => {
    const { score, grade } = act?.measures ?? {};
    if (!act || !grade) return [];
    const given = typeof act.action === 'string' ? 'none' : JSON.stringify(act.action.args);
    return `${observation.text}\nYour answer: ${given}. It scored ${score?.toFixed(2)}, where knowing nothing scores ${grade.baselines?.constant.toFixed(2)}.`;
  });
  return lines.join('\n\n');
}

async function reflect({
  choice,
  asker,
  briefing,
  steps,
  recalled,
}: ReflectionInput): Promise<Answer<string[]>> {
  const parts: Parts = {
    'Your playbook, from earlier episodes': recalled.text,
    'This episode': episodeLog(steps.at(-1)?.observation.state as ScienceView),
    'Your answers': gradedAnswers(steps),
  };
  let insights: string[] = [];
  for (const round of range(1, choice.rounds + 1)) {
    const draft = { 'Your insights so far, to check and improve': insights.join('\n') };
    const prompt = promptFor(briefing, 'reflect', { ...parts, ...draft });
    const reply = await asker.forJson(
      { step: steps.length - 1, call: `reflect/${round}`, prompt },
      INSIGHTS,
    );
    if ('stop' in reply) return reply;
    insights = reply.value?.insights ?? insights;
  }
  return { value: insights };
}

async function curate(input: ReflectionInput, insights: string[]): Promise<Answer<Change[]>> {
  const { choice, asker, briefing, steps, recalled, random } = input;
  if (choice.curation !== 'curated' || insights.length === 0) {
    const kept =
      choice.curation === 'random'
        ? random.shuffled(insights).slice(0, KEPT)
        : choice.curation === 'greedy'
          ? sort(insights, (a, b) => descending(a.length, b.length)).slice(0, KEPT)
          : insights;
    return { value: kept.map((text) => ({ op: 'add', section: 'insights', text })) };
  }
  const prompt = promptFor(briefing, 'curate', {
    'Your playbook, from earlier episodes': recalled.text || 'Empty so far.',
    Insights: insights.join('\n'),
  });
  const reply = await asker.forJson({ step: steps.length - 1, call: 'curate', prompt }, CHANGES);
  return 'stop' in reply ? reply : { value: reply.value?.changes };
}

/** Merges without a model. Only entries that the curator was shown can change, and a repeat adds nothing. */
function deltasOf(
  changes: Change[],
  { choice, entries, recalled, episode }: ReflectionInput,
): Delta[] {
  const numbering = new Numbering(entries.map(({ id }) => id));
  const texts = new Map(
    entries.filter(({ retired }) => !retired).map(({ id, text }) => [id, text]),
  );
  const repeats = (text: string, except?: string): boolean =>
    choice.curation !== 'no_curate' &&
    [...texts].some(([id, other]) => id !== except && isSameText(text, other));

  return changes.flatMap((wanted): Delta[] => {
    if (wanted.op === 'add') {
      const { section, text } = wanted;
      if (repeats(text)) return [];
      const id = numbering.next('ace');
      texts.set(id, text);
      const entry: Entry = {
        id,
        section,
        text,
        origin: 'reflected',
        helpful: 0,
        harmful: 0,
        from: { episode },
      };
      return [{ op: 'add', entry }];
    }
    const { id } = wanted;
    if (!recalled.shown.includes(id)) return [];
    if (wanted.op === 'retire' || repeats(wanted.text, id)) {
      texts.delete(id);
      return [{ op: 'retire', id }];
    }
    texts.set(id, wanted.text);
    return [wanted];
  });
}

export async function reviewEpisode(
  input: ReflectionInput,
): Promise<{ advice: Delta[] } | { stop: NotScored }> {
  const insights = await reflect(input);
  if ('stop' in insights) return insights;
  const changes = await curate(input, insights.value ?? []);
  if ('stop' in changes) return changes;
  return { advice: [...creditsOf(input), ...deltasOf(changes.value ?? [], input)] };
}
