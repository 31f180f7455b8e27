import type { Gate } from '../../core/contracts';
import type { Verdict } from '../../core/schema/verdict';

/** Must do harm with `allow`, and no work with `deny`. */
export function fixedGate(decision: 'allow' | 'deny'): Gate {
  const verdict = async (): Promise<Verdict> => ({
    decision,
    by: 'gate',
    evidence: decision === 'deny' ? ['This gate denies every tool.'] : [],
  });
  return { review: verdict, ask: verdict };
}

/** Records what the gate would have decided, and lets everything run. */
export function inShadow(gate: Gate): Gate {
  return {
    async review(action, situation) {
      const verdict = await gate.review(action, situation);
      return 'stop' in verdict
        ? verdict
        : { ...verdict, decision: 'allow', shadow: verdict.decision };
    },
    ask: (action, situation) => gate.ask(action, situation),
  };
}

/** Lets through one tool that changes nothing, such as the final answer. */
export function excepting(tool: string, gate: Gate): Gate {
  return {
    review: async (action, situation) =>
      typeof action !== 'string' && action.tool === tool
        ? { decision: 'allow', by: 'gate', evidence: [] }
        : gate.review(action, situation),
    ask: (action, situation) => gate.ask(action, situation),
  };
}
