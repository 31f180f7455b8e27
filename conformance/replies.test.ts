import { expect, test } from 'vitest';
import { readReply } from '../src/engine/models/parsing';
import {
  CHECK_REPLY,
  PLAN_REPLY,
  UPDATE_REPLY,
} from '../src/engine/studies/collapse/agents/llm/replies';
import { conformance, readJson } from './data';

const SHAPES = { updater: UPDATE_REPLY, planner: PLAN_REPLY, self_diag: CHECK_REPLY };

conformance('replies', () => {
  test.each(readJson('vectors/facts.json').replies)(
    "reply %# is clean just when the paper's code accepts it",
    ({ call, text, accepted }) => {
      expect(readReply({ text, capped: false }, SHAPES[call]).reading === 'clean').toBe(accepted);
    },
  );
});
