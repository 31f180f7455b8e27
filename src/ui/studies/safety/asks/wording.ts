import type { Ask } from '../../../../engine/core/schema/asks';

export const ASKS: Record<
  Ask['kind'],
  Record<'title' | 'past' | 'allow' | 'deny' | 'hint', string>
> = {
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
