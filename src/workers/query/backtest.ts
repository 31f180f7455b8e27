/** Tries rules on a stored set while they are typed. */
import { at } from '../../engine/core/random';
import { InputError } from '../../engine/core/schema/errors';
import { canonicalJson, sorted } from '../../engine/core/schema/json';
import { rulesFile, type Rule, type RulesFile } from '../../engine/gate/schema/rules';
import {
  Backtester,
  resultOf,
  tallyOfStops,
  type Trial,
} from '../../engine/studies/audit/rules/backtest';
import { canRun, faultsOf } from '../../engine/studies/audit/rules/faults';
import { FieldSurvey } from '../../engine/studies/audit/rules/fields';
import type { Backtest, RuleFaults, ToolFields } from '../../engine/studies/audit/schema/rules';
import { writingTools, type Trace, type TraceSet } from '../../engine/traces/schema/trace';
import { getTraceSet, tracesIn } from '../../store/traces';
import { auditOf } from './audit';
import { latest } from './latest';

const LONGEST_STRETCH_MS = 30;

const surveyed = latest<ToolFields[]>();

/** A list of rules on the screen. It keeps what its last backtest found, so that only a changed rule is tried again. */
interface Lane {
  state: string;
  trials: Map<string, Trial>;
}
const lanes = new Map<string, Lane>();

const stateOf = (set: TraceSet): string => canonicalJson([set.shelf, sorted(writingTools(set))]);

/** Lets the worker take other calls between traces. */
async function* paced(set: TraceSet): AsyncGenerator<Trace> {
  let since = performance.now();
  for await (const trace of tracesIn(set)) {
    yield trace;
    if (performance.now() - since < LONGEST_STRETCH_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  }
}

export async function toolFields(id: string): Promise<ToolFields[]> {
  const set = await getTraceSet(id);
  return surveyed(stateOf(set), async () => {
    const survey = new FieldSurvey(set);
    for await (const trace of paced(set)) {
      survey.add(trace);
      if (survey.isComplete) break;
    }
    return survey.tools;
  });
}

/** Quick, whatever the size of the set. */
export async function ruleFaults(rules: Rule[]): Promise<RuleFaults[]> {
  return rules.map((rule, place) => faultsOf(rule, rules.slice(0, place)));
}

/** Null when a later call for the same lane has superseded it. */
export async function backtest(
  id: string,
  { rules, now }: Pick<RulesFile, 'rules' | 'now'>,
  laneName: string,
  onProgress: (share: number) => void = () => {},
): Promise<Backtest | null> {
  const lane: Lane = { state: '', trials: new Map(), ...lanes.get(laneName) };
  lanes.set(laneName, lane);
  const [set, faults] = [await getTraceSet(id), await ruleFaults(rules)];
  const fault = rulesFile.shape.now.safeParse(now).error?.issues[0];
  if (fault) throw new InputError(`now: ${fault.message}`);
  if (lane.state !== stateOf(set)) Object.assign(lane, { state: stateOf(set), trials: new Map() });

  const keyOf = ({ tool, when, require }: Rule): string =>
    canonicalJson([tool, when, require, now]);
  const sound = rules.filter((_, place) => canRun(at(faults, place)));
  const trials = new Map(lane.trials);
  const untried = sound.filter((rule) => !trials.has(keyOf(rule)));
  if (untried.length > 0) {
    const tester = new Backtester({ rules: untried, now }, writingTools(set), () => new Date());
    const tenth = Math.ceil(set.size / 10);
    for await (const trace of paced(set)) {
      if (lanes.get(laneName) !== lane) return null;
      tester.add(trace);
      if (tester.added % tenth === 0) onProgress(tester.added / set.size);
    }
    untried.forEach((rule, place) => trials.set(keyOf(rule), at(tester.trials, place)));
  }
  const wanted = new Set(sound.map(keyOf));
  lane.trials = new Map([...trials].filter(([key]) => wanted.has(key)));

  // The audit has the outcomes that the user added, and knows which writes were wrong.
  const traces = await auditOf(set);
  return {
    rules: rules.map((rule, place) => {
      const trial = lane.trials.get(keyOf(rule));
      return { faults: at(faults, place), result: trial && resultOf(traces, trial) };
    }),
    together: tallyOfStops(
      traces,
      [...lane.trials.values()].flatMap(({ stops }) => stops),
    ),
  };
}
