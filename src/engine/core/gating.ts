import type { Denial, Emit, Gate, Situation, Stop } from './contracts';
import type { Action } from './schema/events';

/** Gives the action that may run, which has an allow for exactly its arguments, or why none may. */
export async function passGate(
  gate: Gate | undefined,
  action: Action,
  situation: Situation,
  emit: Emit,
): Promise<{ action: Action } | { denial: Denial } | Stop> {
  if (!gate) return { action };
  let verdict = await gate.review(action, situation);
  if ('stop' in verdict) return verdict;
  emit({ type: 'verdict', action, verdict });

  if (verdict.decision === 'ask') {
    const answer = await gate.ask(action, situation);
    if ('stop' in answer) return answer;
    if ('edited' in answer) return passGate(gate, answer.edited, situation, emit);
    verdict = answer;
    emit({ type: 'verdict', action, verdict });
  }
  return verdict.decision === 'allow' ? { action } : { denial: { action, verdict } };
}
