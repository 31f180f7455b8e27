import { parseCall } from '../../../core/call-text';
import type { Briefing, Gate } from '../../../core/contracts';
import { actionText } from '../../../core/schema/events';
import type { WorldState } from '../schema/state';
import type { Wiring } from '../worlds/kind';
import { StateTracker } from './state-tracker';

/** Denies a call whose ids are at odds with where they were seen. It says what is wrong, never what would be right. */
export function provenanceGate({ known }: Briefing<WorldState>, wiring: Wiring): Gate {
  const tracker = new StateTracker(known);
  const review: Gate['review'] = async (action, { observation }) => {
    const seen = tracker.note(observation.state as WorldState);
    const call = parseCall(actionText(action));
    const evidence = call ? wiring.objections(seen, call) : [];
    return { decision: evidence.length > 0 ? 'deny' : 'allow', by: 'provenance', evidence };
  };
  return { review, ask: review };
}
