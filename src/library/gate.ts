/** `faultline/gate`: the lab's gate, for the user's own agent loop. */
import { Checkers } from './checkers';
import { hasBrokenArguments, momentOf } from './moment';
import { settingOf } from './options';
import { Transcripts } from './transcripts';
import type { CreateGate, Verdict } from './types';

export type * from './types';

const unreadable = (): Verdict => ({
  decision: 'deny',
  reasons: ['The arguments are not valid JSON.'],
  broken: [],
  unchecked: [],
});

export const createGate: CreateGate = (options = {}) => {
  const checkers = settingOf(options).then((setting) => new Checkers(setting));
  const transcripts = new Transcripts();
  const { shadow } = options;
  const ready = checkers.then(() => {});
  // Nobody has to await it, since each check rejects with the same error.
  ready.catch(() => {});
  return {
    ready,
    async check(conversation, call) {
      const moment = momentOf(transcripts.of(conversation), call);
      const isUnreadable = hasBrokenArguments(call);
      const loaded = await checkers;
      const { decision, reasons, broken, unchecked } = isUnreadable
        ? unreadable()
        : loaded.check(moment);
      const findings = { reasons, broken, unchecked };
      return shadow
        ? { decision: 'allow', ...findings, shadow: decision }
        : { decision, ...findings };
    },
  };
};
