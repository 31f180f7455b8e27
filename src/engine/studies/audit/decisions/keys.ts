/** What is right at each logged write. */
import { at } from '../../../core/random';
import { own } from '../../../core/schema/json';
import type { ExpectedCall } from '../../../traces/schema/key';
import type { TraceSetContent } from '../../../traces/schema/trace';
import { callsOfPass, diagnose, withExpectations, writesIn } from '../diagnosis';
import { matches } from '../diagnosis/writes';
import type { AuditedWrite, DiagnosedTrace, ExaminedTrace } from '../schema/findings';
import type { DecisionCase, KeySource } from './schema/cases';

export type KeyedCase = Omit<DecisionCase, 'characters'>;

const callOf = ({ tool, args }: ExpectedCall): ExpectedCall => ({ tool, args });

/** Those of the expected calls that no earlier write has made. */
function stillWanted(expected: ExpectedCall[], earlier: AuditedWrite[]): ExpectedCall[] {
  const left = [...expected];
  for (const write of earlier) {
    const made = left.findIndex((wanted) => matches(write, wanted));
    if (made >= 0) left.splice(made, 1);
  }
  return left;
}

/** A dismissed failure is one whose key the user does not trust. */
function sourceOf({ success, diagnosis, dismissed }: DiagnosedTrace, hasKey: boolean): KeySource {
  if (success) return 'passing-run';
  if (dismissed) return 'none';
  return hasKey ? 'expected' : diagnosis?.basis === 'passing-run' ? 'passing-run' : 'none';
}

/** A refused write changed nothing, and is no case. */
export function keyedCases(examined: ExaminedTrace[], set: TraceSetContent): KeyedCase[] {
  const [writes, traces] = [writesIn(set), withExpectations(examined, set)];
  return diagnose(examined, set).flatMap((diagnosed) => {
    const { trace, success, diagnosis } = diagnosed;
    const { key } = at(traces, trace);
    const source = sourceOf(diagnosed, key !== undefined && diagnosis !== null);
    const pass = diagnosis?.against === undefined ? undefined : at(traces, diagnosis.against);
    const reference =
      source === 'none' ? [] : (key?.calls ?? (pass ? callsOfPass(pass).map(callOf) : []));
    const expected = reference.filter(({ tool }) => writes(tool));
    const made = diagnosed.writes.filter(({ tool, refused }) => writes(tool) && !refused);
    const labels = own(set.marks ?? {}, String(trace))?.writes ?? {};

    return made.map((write, place): KeyedCase => {
      const [{ message, step }, logged] = [write, callOf(write)];
      const label = own(labels, String(step));
      const toCome = success || source === 'none' ? made.slice(place).map(callOf) : [];
      const accepts = [...toCome, ...stillWanted(expected, made.slice(0, place))];
      const facts = { trace, message, step, logged };
      if (!label) {
        const isExtra = diagnosis?.differences.some(
          (one) => one.kind === 'extra-write' && one.step === step,
        );
        return {
          ...facts,
          key: source,
          accepts,
          mayHoldBack: source !== 'none' && isExtra === true,
        };
      }
      const others = source === 'none' ? [] : accepts.filter((wanted) => !matches(write, wanted));
      const isRight = label === 'right';
      return {
        ...facts,
        key: 'label',
        accepts: isRight ? [logged, ...others] : others,
        mayHoldBack: !isRight,
      };
    });
  });
}
