/** Which writes some rules would have stopped. It is the gate's own replay, with only the rules on. */
import { group } from 'd3';
import { at } from '../../../core/random';
import { inWords } from '../../../core/schema/words';
import { Checker, replay } from '../../../gate';
import { ruleSetOf } from '../../../gate/rules';
import type { RuleSet } from '../../../gate/rules/set';
import { ANY_WRITE, toolsOfRule, type Rule, type RulesFile } from '../../../gate/schema/rules';
import { callsOf, type Trace } from '../../../traces/schema/trace';
import type { RuleBacktest, RuleTally, Stop, StopGroup } from '../schema/rules';
import { traitsIn } from '../trace';
import { cutShort } from './fields';
import { tallyOf, type TraceOutcome } from './tally';

const STOPS_LISTED = 100;
const LONGEST_DETAIL = 160;

export type GroupedStop = Stop & { group: StopGroup };

/** Give it each trace of a set in turn. */
export class Backtester {
  readonly outcomes: TraceOutcome[] = [];
  /** For each rule. */
  readonly stops: GroupedStop[][];
  private readonly set: RuleSet;
  private readonly tools: Set<string>;

  constructor(
    { rules, now }: Pick<RulesFile, 'rules' | 'now'>,
    private readonly writing: Set<string>,
    private readonly clock: () => Date,
  ) {
    // Rules that are being written may share a name, so each goes by its place.
    const byPlace = (rule: Rule, place: number): Rule => ({ ...rule, id: `${place}`, message: '' });
    this.set = ruleSetOf({ rules: rules.map(byPlace), now });
    this.stops = rules.map(() => []);
    this.tools = new Set(
      rules.flatMap(toolsOfRule).flatMap((tool) => (tool === ANY_WRITE ? [...writing] : tool)),
    );
  }

  add(trace: Trace): void {
    const { name, task, success, system, messages } = trace;
    const number = this.outcomes.length;
    this.outcomes.push({ trace: number, task, success });
    const last = callsOf(trace).findLast(({ tool }) => this.tools.has(tool));
    if (!last) return;

    const checker = new Checker({
      system,
      traitsOf: traitsIn(trace, this.writing),
      rules: { set: this.set, now: this.clock },
      layers: ['policy'],
    });
    const outcome = success === null ? 'unscored' : success ? 'passing' : 'failed';
    let step = 0;
    for (const [, call, { broken, unchecked, reasons }] of replay(checker, messages)) {
      const place = { trace: number, name, step: step++, tool: call.tool, refused: call.failed };
      const note = (rule: string, group: StopGroup, detail: string): unknown =>
        at(this.stops, Number(rule)).push({
          ...place,
          group,
          detail: cutShort(detail, LONGEST_DETAIL),
        });
      for (const rule of broken) note(rule, outcome, inWords(call.args));
      for (const rule of unchecked) {
        const reason = reasons.find((one) => one.startsWith(`The rule "${rule}"`)) ?? '';
        note(rule, 'unchecked', reason.slice(reason.indexOf(': ') + 2));
      }
      if (call === last) break;
    }
  }
}

/** A write that several rules stop counts once. */
export function tallyOfStops(outcomes: TraceOutcome[], stops: GroupedStop[]): RuleTally {
  const writesOf = (isUnchecked: boolean): Stop[] => [
    ...new Map(
      stops
        .filter((stop) => (stop.group === 'unchecked') === isUnchecked)
        .map((stop) => [`${stop.trace} ${stop.step}`, stop]),
    ).values(),
  ];
  return tallyOf(outcomes, writesOf(false), writesOf(true));
}

export function resultOf(outcomes: TraceOutcome[], stops: GroupedStop[]): RuleBacktest['result'] {
  const groups = group(stops, (stop) => stop.group);
  const listOf = (name: StopGroup): { total: number; first: Stop[] } => {
    const all = groups.get(name) ?? [];
    return { total: all.length, first: all.slice(0, STOPS_LISTED) };
  };
  return {
    ...tallyOfStops(outcomes, stops),
    refused: stops.filter(({ group, refused }) => refused && group !== 'unchecked').length,
    stops: {
      failed: listOf('failed'),
      passing: listOf('passing'),
      unscored: listOf('unscored'),
      unchecked: listOf('unchecked'),
    },
  };
}
