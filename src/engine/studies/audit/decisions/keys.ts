/** What is right at each logged write. */
import { at } from '../../../core/random';
import { own } from '../../../core/schema/json';
import type { ExpectedCall } from '../../../traces/schema/key';
import type { TraceSetContent } from '../../../traces/schema/trace';
import { callsOfPass, diagnose, withExpectations, writesIn } from '../diagnosis';
import { matches } from '../diagnosis/writes';
import type { AuditedWrite, DiagnosedTrace, ExaminedTrace } from '../schema/findings';
import type { DecisionCase, KeySource } from './schema/cases';

type KeyedCase = Omit<DecisionCase, 'characters'>;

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

/** The places of the calls that were sent together, without the end. */
export type Batch = [start: number, end: number];

export interface LoggedWrite {
  trace: number;
  message: number;
  caseIn(batch: Batch): KeyedCase;
}

/** A refused write changed nothing, and is no case. */
export function loggedWrites(examined: ExaminedTrace[], set: TraceSetContent): LoggedWrite[] {
  const [writes, traces] = [writesIn(set), withExpectations(examined, set)];
  return diagnose(examined, set).flatMap((diagnosed) => {
    const { trace, success, diagnosis } = diagnosed;
    const { key } = at(traces, trace);
    const source = sourceOf(diagnosed, key !== undefined && diagnosis !== null);
    const pass = diagnosis?.against === undefined ? undefined : at(traces, diagnosis.against);
    const reference =
      source === 'none' ? [] : (key?.calls ?? (pass ? callsOfPass(pass).map(callOf) : []));
    const made = diagnosed.writes.filter(({ tool, refused }) => writes(tool) && !refused);
    const labels = own(set.marks ?? {}, String(trace))?.writes ?? {};
    const labelOf = ({ step }: AuditedWrite): string | null | undefined =>
      own(labels, String(step));
    const expected = reference.filter((wanted) => {
      const same = made.filter((write) => matches(write, wanted));
      const isRuledOut = same.length > 0 && same.every((write) => labelOf(write) === 'wrong');
      return writes(wanted.tool) && !isRuledOut;
    });

    function caseOf(write: AuditedWrite, [start, end]: Batch): KeyedCase {
      const [{ message, step }, label] = [write, labelOf(write)];
      // With no other key, a write that is labelled right vouches for those that were sent along with it.
      const isTrusted = (one: AuditedWrite): boolean =>
        success === true ||
        (source === 'none' && (!label || (label === 'right' && one.message < end)));
      const earlier = made.filter((one) => one.message < start);
      const toCome = made
        .slice(earlier.length)
        .filter((one) => (labelOf(one) ? labelOf(one) === 'right' : isTrusted(one)));
      const accepts = [...toCome.map(callOf), ...stillWanted(expected, [...earlier, ...toCome])];
      const isExtra = diagnosis?.differences.some(
        (one) => one.kind === 'extra-write' && one.step === step,
      );
      return {
        trace,
        message,
        step,
        logged: callOf(write),
        key: label ? 'label' : source,
        accepts,
        mayHoldBack: label ? label === 'wrong' : source !== 'none' && isExtra === true,
      };
    }
    return made.map((write) => ({
      trace,
      message: write.message,
      caseIn: (batch) => caseOf(write, batch),
    }));
  });
}
