/** Which writes some rules would have stopped. It is the gate's own replay, with only the rules on. */
import { group } from 'd3';
import { at } from '../../../core/random';
import { inWords } from '../../../core/schema/words';
import { Checker, replay } from '../../../gate';
import { ruleSetOf } from '../../../gate/rules';
import type { RuleSet } from '../../../gate/rules/set';
import { ANY_WRITE, toolsOfRule, type Rule, type RulesFile } from '../../../gate/schema/rules';
import { callsOf, type Trace } from '../../../traces/schema/trace';
import type { DiagnosedTrace } from '../schema/findings';
import type { RuleBacktest, RuleTally, Stop, StopGroup, StopList } from '../schema/rules';
import { traitsIn } from '../trace';
import { cutShort } from './fields';
import { tallyOf } from './tally';

const STOPS_LISTED = 100;
const LONGEST_DETAIL = 160;

type FoundStop = Omit<Stop, 'wasRight'> & { isWrite: boolean; isUnchecked: boolean };

/** What one rule did on a set. It reads no outcome, so it still holds when those change. */
export interface Trial {
  stops: FoundStop[];
  /** The traces that call one of its tools. */
  callers: number[];
}

/** Give it each trace of a set in turn. */
export class Backtester {
  /** For each rule. */
  readonly trials: Trial[];
  added = 0;
  private readonly set: RuleSet;
  private readonly tools: Set<string>[];

  constructor(
    { rules, now }: Pick<RulesFile, 'rules' | 'now'>,
    private readonly writing: Set<string>,
    private readonly clock: () => Date,
  ) {
    // Rules that are being written may share a name, so each goes by its place.
    const byPlace = (rule: Rule, place: number): Rule => ({ ...rule, id: `${place}`, message: '' });
    this.set = ruleSetOf({ rules: rules.map(byPlace), now });
    this.trials = rules.map(() => ({ stops: [], callers: [] }));
    this.tools = rules.map(
      (rule) =>
        new Set(toolsOfRule(rule).flatMap((tool) => (tool === ANY_WRITE ? [...writing] : tool))),
    );
  }

  add(trace: Trace): void {
    const { name, system, messages } = trace;
    const [number, calls] = [this.added++, callsOf(trace)];
    for (const [rule, tools] of this.tools.entries())
      if (calls.some(({ tool }) => tools.has(tool))) at(this.trials, rule).callers.push(number);
    const last = calls.findLast(({ tool }) => this.tools.some((tools) => tools.has(tool)));
    if (!last) return;

    const checker = new Checker({
      system,
      traitsOf: traitsIn(trace, this.writing),
      rules: { set: this.set, now: this.clock },
      layers: ['policy'],
    });
    let step = 0;
    for (const [, call, { broken, unchecked, reasons }] of replay(checker, messages)) {
      const place = { trace: number, name, step: step++, tool: call.tool, refused: call.failed };
      const note = (rule: string, isUnchecked: boolean, detail: string): unknown =>
        at(this.trials, Number(rule)).stops.push({
          ...place,
          isWrite: this.writing.has(call.tool),
          isUnchecked,
          detail: cutShort(detail, LONGEST_DETAIL),
        });
      for (const rule of broken) note(rule, false, inWords(call.args));
      for (const rule of unchecked) {
        const reason = reasons.find((one) => one.startsWith(`The rule "${rule}"`)) ?? '';
        note(rule, true, reason.slice(reason.indexOf(': ') + 2));
      }
      if (call === last) break;
    }
  }
}

/** A write that several rules stop counts once. */
export function tallyOfStops(traces: DiagnosedTrace[], stops: FoundStop[]): RuleTally {
  const writesOf = (isUnchecked: boolean): FoundStop[] => [
    ...new Map(
      stops
        .filter((stop) => stop.isUnchecked === isUnchecked)
        .map((stop) => [`${stop.trace} ${stop.step}`, stop]),
    ).values(),
  ];
  return tallyOf(traces, writesOf(false), writesOf(true));
}

const groupOf = ({ success }: DiagnosedTrace): StopGroup =>
  success === null ? 'unscored' : success ? 'passing' : 'failed';

/** Whether its trace was compared with what it should have done, and failed for some other reason. */
function wasRight(stop: FoundStop, { diagnosis }: DiagnosedTrace): boolean {
  if (!diagnosis || diagnosis.basis === 'gate') return false;
  if (!stop.isWrite || stop.refused || stop.isUnchecked) return false;
  return !diagnosis.differences.some(({ step }) => step === stop.step);
}

export function resultOf(
  traces: DiagnosedTrace[],
  { stops, callers }: Trial,
): RuleBacktest['result'] {
  const judged = stops.map((stop) => ({
    ...stop,
    wasRight: wasRight(stop, at(traces, stop.trace)),
  }));
  const groups = group(judged, ({ isUnchecked, trace }) =>
    isUnchecked ? 'unchecked' : groupOf(at(traces, trace)),
  );
  const listOf = (name: StopGroup): StopList => {
    const all = groups.get(name) ?? [];
    return {
      total: all.length,
      first: all.slice(0, STOPS_LISTED),
      callers: callers.filter((trace) => groupOf(at(traces, trace)) === name).length,
    };
  };
  return {
    ...tallyOfStops(traces, stops),
    refused: stops.filter(({ refused, isUnchecked }) => refused && !isUnchecked).length,
    right: judged.filter((stop) => stop.wasRight).length,
    stops: {
      failed: listOf('failed'),
      passing: listOf('passing'),
      unscored: listOf('unscored'),
      unchecked: listOf('unchecked'),
    },
  };
}
