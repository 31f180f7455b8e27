/** `faultline/gate`: the lab's gate, for the user's own agent loop. */
import { Checkers } from './checkers';
import { momentOf } from './moment';
import { settingOf } from './options';
import { Transcripts } from './transcripts';
import type { CreateGate } from './types';

export type * from './types';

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
      const { decision, reasons, broken, unchecked } = (await checkers).check(moment);
      const findings = { reasons, broken, unchecked };
      return shadow
        ? { decision: 'allow', ...findings, shadow: decision }
        : { decision, ...findings };
    },
  };
};
