/** How the writes that a trace made differ from those that it should have made. */
import { least } from 'd3';
import { isObject, own, sorted, type Json, type JsonObject } from '../../../core/schema/json';
import { isIdentifier } from '../../../gate/bindings';
import { nounOf, wordsInName } from '../../../gate/names';
import type { ExpectedCall } from '../../../traces/schema/key';
import type { Difference, FieldDifference } from '../schema/diagnosis';
import type { AuditedWrite } from '../schema/findings';

type Write = Pick<AuditedWrite, 'tool' | 'args' | 'step' | 'refused'>;

/** A list may come in any order, an object within may have more fields, and 5 is "5". */
function satisfies(given: Json | undefined = null, expected: Json | undefined = null): boolean {
  if (Array.isArray(expected)) {
    if (!Array.isArray(given) || given.length !== expected.length) return false;
    const left = [...given];
    return expected.every((item) => {
      const place = left.findIndex((other) => satisfies(other, item));
      return place >= 0 && left.splice(place, 1).length > 0;
    });
  }
  if (isObject(expected))
    return (
      isObject(given) &&
      Object.entries(expected).every(([name, inner]) => satisfies(own(given, name), inner))
    );
  return (
    given === expected ||
    (typeof given !== 'object' && expected !== null && String(given) === String(expected))
  );
}

function fieldsApart(
  { args: given }: Pick<Write, 'args'>,
  { args, compared }: ExpectedCall,
): FieldDifference[] {
  return sorted(compared ?? new Set([...Object.keys(args), ...Object.keys(given)]))
    .filter((field) => !satisfies(own(given, field), own(args, field)))
    .map((field) => ({
      field,
      given: own(given, field) ?? null,
      expected: own(args, field) ?? null,
    }));
}

export function matches(call: Pick<Write, 'tool' | 'args'>, wanted: ExpectedCall): boolean {
  return call.tool === wanted.tool && fieldsApart(call, wanted).length === 0;
}

export function identifiersIn(args: JsonObject): string[] {
  return Object.keys(args).filter((field) => {
    const value = args[field];
    return (typeof value === 'string' || typeof value === 'number') && isIdentifier(field, value);
  });
}

/** `cancel_order` is about its `order_id`. A tool that names none of its identifiers is about any of them. */
function isAboutSame(write: Write, { tool, args }: ExpectedCall): boolean {
  if (write.tool !== tool) return false;
  const isSame = (field: string): boolean => satisfies(own(write.args, field), args[field]);
  const [identifiers, name] = [identifiersIn(args), ` ${wordsInName(tool).join(' ')} `];
  const named = identifiers.filter(
    (field) => !nounOf(field) || name.includes(` ${nounOf(field)} `),
  );
  return named.length > 0
    ? named.every(isSame)
    : identifiers.length === 0 || identifiers.some(isSame);
}

function nearest(writes: Iterable<Write>, wanted: ExpectedCall): Write | undefined {
  const alike = [...writes].filter((write) => isAboutSame(write, wanted));
  return least(alike, (write) => fieldsApart(write, wanted).length);
}

export function writeDifferences(writes: Write[], expected: ExpectedCall[]): Difference[] {
  const unclaimed = new Set(writes.filter(({ refused }) => !refused));
  const refused = new Set(writes.filter((write) => write.refused).reverse());
  // Exact matches go first, so that a near miss cannot take another call's partner.
  const unmet = expected.filter((wanted) => {
    const match = [...unclaimed].find((write) => matches(write, wanted));
    return !match || !unclaimed.delete(match);
  });

  const differences = unmet.flatMap((wanted): Difference[] => {
    const { tool } = wanted;
    const made = nearest(unclaimed, wanted);
    if (made) {
      unclaimed.delete(made);
      const fields = fieldsApart(made, wanted);
      return [
        { kind: 'wrong-arguments', tool, step: made.step, ...fields[0], fields, args: made.args },
      ];
    }
    const missing: Difference = { kind: 'missing-write', tool, step: null, args: wanted.args };
    const tried = nearest(refused, wanted);
    if (!tried) return [missing];
    refused.delete(tried);
    const fields = fieldsApart(tried, wanted);
    return [{ kind: 'refused-write', tool, step: tried.step, fields, args: tried.args }, missing];
  });
  const extra = [...unclaimed].map(({ tool, step, args }): Difference => ({
    kind: 'extra-write',
    tool,
    step,
    args,
  }));
  return [...differences, ...extra];
}
