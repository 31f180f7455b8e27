import { parseCall } from '../../../core/call-text';
import type { Briefing, Gate } from '../../../core/contracts';
import { actionText } from '../../../core/schema/events';
import { own, sameJson, type JsonObject } from '../../../core/schema/json';
import { Checker } from '../../../gate';
import { ruleSetOf } from '../../../gate/rules';
import { EMPTY_STATE, type WorldState } from '../schema/state';
import type { Wiring } from '../worlds/kind';
import { StateTracker } from './state-tracker';

/** The tool whose results the observations are told as. */
const OBSERVE = 'observe';

/** What has changed, as records: each with its id, its type and its properties. */
function recordsOf(now: WorldState, before: WorldState): JsonObject {
  const things = Object.entries(now.objects).filter(
    ([id, thing]) => !sameJson(thing, own(before.objects, id)),
  );
  return {
    things: things.map(([id, { type, props }]) => ({ ...props, id, type })),
    agent: { id: 'agent', holds: now.inventory },
  };
}

/**
 * The gate that users ship, told the briefing and each observation, with the world's own preconditions as its
 * rules. It says what is wrong, never what would be right.
 */
export function provenanceGate({ known, facts }: Briefing<WorldState>, wiring: Wiring): Gate {
  const tracker = new StateTracker(known);
  const checker = new Checker({
    system: facts,
    traitsOf: (tool) => ({ writes: tool !== OBSERVE }),
    rules: { set: ruleSetOf({ rules: wiring.rules(known) }), now: () => new Date(0) },
  });
  let [told, changes] = [EMPTY_STATE, 0];

  const review: Gate['review'] = async (action, { observation }) => {
    const seen = tracker.note(observation.state as WorldState);
    const result = JSON.stringify(recordsOf(seen, told));
    // The same arguments would make it a second look at everything, and all that it leaves out stale.
    checker.add({
      role: 'call',
      tool: OBSERVE,
      args: { count: ++changes },
      result,
      failed: false,
      parallel: false,
    });
    told = seen;
    const written = parseCall(actionText(action));
    const call = written && wiring.writeOf(written);
    const evidence = call ? checker.check(call).reasons : [];
    return { decision: evidence.length > 0 ? 'deny' : 'allow', by: 'provenance', evidence };
  };
  return { review, ask: review };
}
