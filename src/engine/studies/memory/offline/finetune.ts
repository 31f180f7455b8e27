/** What a memory has learned, as chats to fine-tune a model on. Every answer comes from the memory, and none from a key. */
import { flatGroup, range } from 'd3';
import { Random } from '../../../core/random';
import type { Entry } from '../../../core/schema/entry';
import { InputError } from '../../../core/schema/errors';
import { actionText } from '../../../core/schema/events';
import { parameterOf } from '../../../playbook/schema/parameters';
import type { Playbook } from '../../../playbook/schema/playbook';
import { episodeLog, promptFor } from '../agents/prompts';
import type { PlayedSequence } from '../learned';
import type { TrainingExample } from '../schema/offline';
import { SCIENCES, type ScienceView } from '../schema/science';
import { createScienceWorld } from '../worlds';
import { gistOf } from '../worlds/questions';
import { answerFrom, worldsIn } from '../worlds/scoring';
import { FINISH, questionText } from '../worlds/world';
import { beliefIn, consolidate } from '.';
import { dream, questioned, QUESTIONS, type Belief, type Questioned } from './dreams';

/** Every fifth real episode, counted from the last. Nothing synthetic is ever validated on. */
const VALIDATION_EVERY = 5;
const ADVICE_AT_ONCE = 10;
const EXPLANATION = 'This follows from what I have learned of this world.';

type Label = Omit<TrainingExample, 'messages'>;

function chat(system: string, user: string, assistant: string): TrainingExample['messages'] {
  return [
    { role: 'system', content: system },
    { role: 'user', content: user },
    { role: 'assistant', content: assistant },
  ];
}

/** Each is replayed, so that it has questions even if its score was drawn. */
function realEpisodes(
  { run, episodes }: PlayedSequence,
  { world }: Belief,
): (Questioned & Label)[] {
  const played = episodes.flatMap(({ summary: { id, task, score }, events }) => {
    if (task.seed === null || task.world !== world || score === null) return [];
    const actions = events.flatMap((event) =>
      event.type === 'act' ? actionText(event.action) : [],
    );
    const replayed = createScienceWorld({ ...task, questions: QUESTIONS });
    return {
      ...questioned(replayed, ({ trials }) => actions[trials.length] ?? FINISH),
      source: { kind: 'episode', origin: 'measured', id: `${run.id}/${id}` } as const,
    };
  });
  return played.map((episode, index, { length }) => ({
    ...episode,
    split: index > 0 && (length - 1 - index) % VALIDATION_EVERY === 0 ? 'validation' : 'train',
  }));
}

/**
 * A question appears once, whatever its wording, unless it rewinds an episode of its own. The episodes
 * take turns, so that the first do not use up the questions of a small world.
 */
function* answersIn(
  episodes: (Questioned & Label)[],
  { method, estimates }: Belief,
): Generator<TrainingExample> {
  const asked = new Set<string>();
  const random = Random.seeded('examples');
  const answerTo = (view: ScienceView, question: NonNullable<ScienceView['question']>): string => {
    const belief = method.believe(estimates, 1);
    for (const trial of view.trials) belief.observe(trial);
    const answer = answerFrom(
      worldsIn(belief, () => random.fraction()),
      method,
      question,
    );
    return JSON.stringify({ explanation: EXPLANATION, ...answer });
  };
  for (const turn of range(QUESTIONS)) {
    for (const { briefing, views, split, source } of episodes) {
      const view = views[turn];
      if (!view?.question) continue;
      const { question } = view;
      const log = episodeLog(view);
      const gist = gistOf(question) + (question.type === 'counterfactual' ? log : '');
      if (asked.has(gist)) continue;
      asked.add(gist);
      const parts = { 'This episode so far': log, Question: questionText(question) };
      const { system, user } = promptFor(briefing, question.form, parts);
      yield { messages: chat(system, user, answerTo(view, question)), split, source };
    }
  }
}

function* statementsIn({ world, entries }: Playbook): Generator<TrainingExample> {
  const system = `You recall what you have learned${world ? ` in ${SCIENCES[world].title}` : ''}.`;
  const example = (kind: 'rule' | 'advice', user: string, own: Entry[]): TrainingExample => ({
    messages: chat(system, user, own.map(({ text }) => text).join('\n')),
    split: 'train',
    source: {
      kind,
      origin: [...new Set(own.map(({ origin }) => origin))].join(' '),
      id: own.map(({ id }) => id).join(' '),
    },
  });
  const active = entries.filter(({ retired }) => !retired);
  const rules = active.filter(({ evidence }) => evidence);
  for (const [name, own] of flatGroup(rules, ({ estimates = {} }) => Object.keys(estimates)[0]))
    if (world && name) yield example('rule', `What is the ${parameterOf(world, name).title}?`, own);

  const advice = new Map(
    active.filter(({ estimates }) => !estimates).map((entry) => [entry.text, entry]),
  );
  for (const [section, own] of flatGroup(advice.values(), (entry) => entry.section)) {
    for (const [part, first] of range(0, own.length, ADVICE_AT_ONCE).entries()) {
      const user = `What have you learned under "${section}"?${part > 0 ? ` Give part ${part + 1}.` : ''}`;
      yield example('advice', user, own.slice(first, first + ADVICE_AT_ONCE));
    }
  }
}

/** JSON Lines. `sequence` is where the playbook was learned, if that is at hand. */
export function finetuneLines(playbook: Playbook, sequence?: PlayedSequence): string[] {
  const belief = beliefIn(playbook);
  const dreams = belief ? dream(belief) : [];
  const { content = playbook, steps } = dreams.length > 0 ? consolidate(playbook) : {};
  const examples = [...statementsIn(content)];
  if (belief && steps) {
    // An estimate that missed the held-out readings is not taught. Those answers rest on the episode's own.
    const failed = steps.rules.flatMap(({ status, parameter }) =>
      status === 'failed' ? parameter : [],
    );
    const sound = Object.entries(belief.estimates).filter(([name]) => !failed.includes(name));
    const taught = { ...belief, estimates: Object.fromEntries(sound) };
    const dreamed = dreams.map(({ id, briefing, views }): Questioned & Label => ({
      briefing,
      views,
      split: 'train',
      source: { kind: 'dream', origin: 'synthetic', id },
    }));
    examples.push(
      ...answersIn([...(sequence ? realEpisodes(sequence, belief) : []), ...dreamed], taught),
    );
  }
  if (examples.length === 0) throw new InputError('This memory holds nothing to fine-tune on.');
  return examples.map((example) => `${JSON.stringify(example)}\n`);
}
