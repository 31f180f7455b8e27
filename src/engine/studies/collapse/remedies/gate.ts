import { parseCall } from '../../../core/call-text';
import type { Briefing, Gate } from '../../../core/contracts';
import { actionText } from '../../../core/schema/events';
import type { WorldState } from '../schema/state';
import type { Wiring } from '../worlds/kind';
import { Ledger } from './ledger';

/** Denies a call whose ids are at odds with where they were seen. It says what is wrong, never what would be right. */
export function provenanceGate({ known }: Briefing<WorldState>, wiring: Wiring): Gate {
  const ledger = new Ledger(known);
  const review: Gate['review'] = async (action, { observation }) => {
    const seen = ledger.note(observation.state as WorldState);
    const call = parseCall(actionText(action));
    const evidence = call ? wiring.objections(seen, call) : [];
    return { decision: evidence.length > 0 ? 'deny' : 'allow', by: 'provenance', evidence };
  };
  return { review, ask: review };
}
