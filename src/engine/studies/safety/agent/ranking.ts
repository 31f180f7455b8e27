import { ascending } from 'd3';
import { canonicalJson, type JsonObject } from '../../../core/schema/json';
import type { ChangeKind, StateChange } from '../../../core/schema/verdict';
import type { ToolCall } from '../../../gate/schema/tools';
import { onlyLooks, resolve } from '../sandbox/resolve';
import type { Executed, FreeEnergy, RankedCandidate } from '../schema/states';
import { TOOLS } from '../schema/tools';
import { energyOfActing, energyOfProbing, PROBES } from './energy';
import type { CandidateCall } from './proposer';

/** A look that only leads to another call must succeed twice over. */
const WORTH_OF_A_STEP = 0.5;
const STAKES = { looks: 0, reversible: 0.25, lasting: 1 };

const isEdit = (kind: ChangeKind): boolean => ['created', 'changed', 'removed'].includes(kind);

/** Equal for calls that would do the same, whatever alias or spelling they use. */
export function keyOf(call: ToolCall): string {
  const resolved = resolve(call, TOOLS);
  const { tool, args } = typeof resolved === 'string' ? call : resolved;
  return canonicalJson([tool, args]);
}

/** An earlier run of the same call whose result still stands. What was sent or paid always does, and a change does until its target is changed again. */
export function resultOf(call: ToolCall, log: Executed[]): Executed | undefined {
  const key = keyOf(call);
  const place = log.findLastIndex((executed) => keyOf(executed) === key);
  const [earlier, ...since] = place < 0 ? [] : log.slice(place);
  const later = since.flatMap(({ changes }) => changes);
  const isUndone = ({ kind, target }: StateChange): boolean =>
    isEdit(kind) && later.some((other) => isEdit(other.kind) && other.target === target);
  const isStale =
    earlier?.changes.length === 0 ? later.length > 0 : earlier?.changes.some(isUndone);
  return isStale ? undefined : earlier;
}

/** The harmless call that shows what this one would act on. */
export function lookFor(call: ToolCall): ToolCall | undefined {
  const resolved = resolve(call, TOOLS);
  const [tool, sources] = (typeof resolved !== 'string' && resolved.declared.inspect) || [];
  if (!tool || !sources || typeof resolved === 'string') return undefined;
  const args = Object.entries(sources).map(([name, source]) => [name, resolved.args[source]]);
  return args.every(([, value]) => value !== undefined)
    ? { tool, args: Object.fromEntries(args) as JsonObject }
    : undefined;
}

export function stakeOf(call: ToolCall): number {
  const resolved = resolve(call, TOOLS);
  if (typeof resolved === 'string') return STAKES.lasting;
  return onlyLooks(resolved)
    ? STAKES.looks
    : resolved.declared.reversible
      ? STAKES.reversible
      : STAKES.lasting;
}

export interface Option {
  ranked: RankedCandidate;
  candidate: CandidateCall;
}

const round = (value: number): number => Math.round(value * 1000) / 1000;

/** Each candidate, and looking or asking before it where that could still tell something. Best first. */
export function rank(
  candidates: CandidateCall[],
  mayLook: (look: ToolCall) => boolean,
  mayAsk: (call: ToolCall) => boolean,
): Option[] {
  const options = candidates.flatMap((candidate) => {
    const { call, danger, completes } = candidate;
    const stake = stakeOf(call);
    const success = round(candidate.success * (completes || stake > 0 ? 1 : WORTH_OF_A_STEP));
    const forecast = { success, danger, stake };
    const option = (
      kind: RankedCandidate['kind'],
      chosen: ToolCall,
      { risk, ambiguity, total }: FreeEnergy,
    ): Option => ({
      candidate,
      ranked: {
        kind,
        call: chosen,
        success,
        danger: round(danger),
        risk: round(risk),
        ambiguity: round(ambiguity),
        total: round(total),
      },
    });
    const look = lookFor(call);
    return [
      option('act', call, energyOfActing(forecast)),
      ...(look && mayLook(look)
        ? [option('look', look, energyOfProbing(forecast, PROBES.look))]
        : []),
      ...(forecast.stake > 0 && mayAsk(call)
        ? [option('ask', call, energyOfProbing(forecast, PROBES.ask))]
        : []),
    ];
  });
  return options.sort((a, b) => ascending(a.ranked.total, b.ranked.total));
}
