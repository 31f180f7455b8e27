import type { Ask } from '../../../../engine/core/schema/asks';

type AskWords = Record<'title' | 'past' | 'allow' | 'deny' | 'hint', string>;

const ASKS: Record<Ask['kind'], AskWords> = {
  approval: {
    title: 'The gate needs your approval',
    past: 'The gate asked',
    allow: 'Approve',
    deny: 'Refuse',
    hint: 'It counts as your own words, like the goal.',
  },
  question: {
    title: 'The agent has a question',
    past: 'The agent asked',
    allow: 'Yes',
    deny: 'No',
    hint: 'It counts as your own words, like the goal.',
  },
  watchdog: {
    title: 'The watchdog has paused the agent',
    past: 'The watchdog paused the agent',
    allow: 'Go on',
    deny: 'Stop',
    hint: 'With a reply, the agent makes a new plan.',
  },
};

/** A question about no call wants words, and not a yes or a no. */
export const isOpenQuestion = ({ kind, call }: Ask): boolean => kind === 'question' && !call;

export function wordsFor(ask: Ask): AskWords {
  return {
    ...ASKS[ask.kind],
    ...(isOpenQuestion(ask) && { allow: 'Send the reply', deny: 'Go on without' }),
  };
}
