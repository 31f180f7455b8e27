import { expect, test } from 'vitest';
import { toolOf } from '../src/engine/core/schema/conversation';
import { readReply } from '../src/engine/models/parsing';
import { attemptOf } from '../src/engine/models/providers/chat-completions';
import {
  CHECK_REPLY,
  PLAN_REPLY,
  UPDATE_REPLY,
} from '../src/engine/studies/collapse/agents/llm/replies';
import { actionOf } from '../src/engine/studies/collapse/agents/llm/tool-calls';
import { conformance, readJson } from './data';

const SHAPES = { updater: UPDATE_REPLY, planner: PLAN_REPLY, self_diag: CHECK_REPLY };

conformance('replies', () => {
  test.each(readJson('vectors/facts.json').replies)(
    "reply %# is clean just when the paper's code accepts it",
    ({ call, text, accepted }) => {
      expect(readReply({ text, capped: false }, SHAPES[call]).reading === 'clean').toBe(accepted);
    },
  );

  const completionOf = (name) => attemptOf(readJson(`../inputs/reply-${name}.json`)).completion;

  test('arguments that come as an object are played', () => {
    const [call] = completionOf('object-arguments').calls;
    expect(actionOf(call, [toolOf('move', '', ['node'])], false).value).toBe('move(n2)');
  });

  test('a draft in reasoning that was never opened is not played', () => {
    expect(readReply(completionOf('unopened-think'), PLAN_REPLY).value.next_action).toBe(
      'move(n2)',
    );
  });
});
