import { group, groups, max, mean, median, sum } from 'd3';
import { at } from '../../../core/random';
import { counted, whole } from '../../../core/schema/words';
import { tokensOf } from '../../../run/schema/episode';
import type { ArmInfo } from '../../../run/schema/run';
import { totalRun, wasNotScored, wasScored } from '../../../run/totals';
import { pairedDifference } from '../../../stats/proportions';
import type { Share } from '../../../stats/schema';
import { kOfN } from '../../../stats/shares';
import { matches } from '../diagnosis/writes';
import { armFinding, comparisonFinding, undecidedCaveat, type Side } from './findings';
import {
  VERDICTS,
  type DecisionPlan,
  type DecisionsRun,
  type DecisionSummary,
  type Verdict,
} from './schema/cases';
import type { DecisionsArmReport, DecisionsComparison, DecisionsReport } from './schema/report';
import type { DecisionsSpec } from './schema/spec';

const METHODS =
  "Each logged write that went through was a case. The model got the system prompt, the tools and the conversation up to that write, and nothing after it. A read was answered with the same read's earlier result, if no write had touched it since. A write was right if it matched one that was still to be made, by the user's label, the expected calls or a passing trace. Where the logged write should not have been made, a reply with no call or a hand-over was right too. Rates have 95% Wilson intervals and differences Agresti–Min intervals, both on the number of tasks, and arms are compared on the cases that both played.";

const isKeyed = ({ task }: DecisionSummary): boolean => task.key !== 'none';
const isRight = ({ decision }: DecisionSummary): boolean => decision?.verdict === 'right';
const tasksIn = (episodes: DecisionSummary[]): number =>
  new Set(episodes.map(({ task }) => task.cluster)).size;

const rightOf = (scored: DecisionSummary[]): Share =>
  kOfN(scored.filter(isRight).length, scored.length, tasksIn(scored));

function outcomesOf(scored: DecisionSummary[]): Record<Verdict, number> {
  const counts = Object.keys(VERDICTS).map((verdict) => [
    verdict,
    sum(scored, ({ decision }) => Number(decision?.verdict === verdict)),
  ]);
  return Object.fromEntries(counts) as Record<Verdict, number>;
}

/** Null if any is unknown. */
function meanOfAll(values: (number | null)[]): number | null {
  return values.includes(null) ? null : (mean(values) ?? null);
}

function reportArm(info: ArmInfo, episodes: DecisionSummary[]): DecisionsArmReport {
  const scored = episodes.filter(wasScored);
  const [keyed, unkeyed] = [scored.filter(isKeyed), scored.filter((one) => !isKeyed(one))];
  const delays = scored.map(({ ms }) => ms);
  return {
    ...info,
    simulated: false,
    right: rightOf(keyed),
    outcomes: outcomesOf(keyed),
    sameAsLog: rightOf(unkeyed),
    unkeyedOutcomes: outcomesOf(unkeyed),
    notScored: episodes.filter(wasNotScored).length,
    cost: {
      usd: meanOfAll(scored.map(({ costUsd }) => costUsd)),
      tokens: meanOfAll(scored.map(tokensOf)),
    },
    delayMs: scored.length > 0 ? { median: median(delays) ?? 0, slowest: max(delays) ?? 0 } : null,
    denials: sum(scored, ({ decision }) => decision?.denials),
  };
}

/** Cases with no key are compared only where no case has one. */
function compare(
  spec: DecisionsSpec,
  arms: DecisionsArmReport[],
  scored: DecisionSummary[],
  arm: number,
): DecisionsComparison | [] {
  const hasKeys = scored.some(isKeyed);
  const playedBy = (index: number): DecisionSummary[] =>
    scored.filter((one) => one.arm === index && isKeyed(one) === hasKeys);
  const first = new Map(playedBy(0).map((one) => [one.task.case, isRight(one)]));
  const shared = playedBy(arm).filter(({ task }) => first.has(task.case));
  if (shared.length === 0) return [];

  const onlyArm = shared.filter((one) => isRight(one) && !first.get(one.task.case)).length;
  const onlyAgainst = shared.filter((one) => !isRight(one) && first.get(one.task.case)).length;
  const [cases, tasks] = [shared.length, tasksIn(shared)];
  const { low, high } = pairedDifference(
    (onlyArm * tasks) / cases,
    (onlyAgainst * tasks) / cases,
    tasks,
  );
  const verdict =
    low > 0 ? 'better' : high < 0 ? 'worse' : low > -spec.margin ? 'as well' : 'cannot tell';
  const difference = (onlyArm - onlyAgainst) / cases;
  const figures = {
    arm,
    against: 0,
    cases,
    tasks,
    onlyArm,
    onlyAgainst,
    difference,
    low,
    high,
    verdict,
  } as const;
  const sideOf = (index: number): Side => ({ arm: at(spec.arms, index), report: at(arms, index) });
  return {
    ...figures,
    finding: comparisonFinding(figures, [sideOf(arm), sideOf(0)], {
      margin: spec.margin,
      isKeyed: hasKeys,
    }),
  };
}

function caveatsOf(
  { cases, writes, inferred }: DecisionPlan,
  arms: DecisionsArmReport[],
): string[] {
  const unkeyed = cases.filter(({ key }) => key === 'none').length;
  return [
    'This tests single decisions, not whole conversations: each model starts from what the logged agent had found out, and only where that agent wrote.',
    inferred.length > 0 &&
      `The log does not describe ${counted(inferred.length, 'tool')}, so the schemas were inferred from the calls, with no descriptions.`,
    unkeyed > 0 &&
      `${whole(unkeyed)} of ${counted(cases.length, 'case')} have no known right answer. They are compared with what the logged agent did, and reported apart.`,
    cases.length < writes &&
      `It plays ${whole(cases.length)} of the ${counted(writes, 'logged write')}.`,
    ...arms.map(undecidedCaveat),
  ].filter((caveat) => caveat !== false);
}

export function reportOf(run: DecisionsRun, episodes: DecisionSummary[]): DecisionsReport {
  const { spec, decisions: plan } = run;
  const [byArm, scored] = [group(episodes, ({ arm }) => arm), episodes.filter(wasScored)];
  const arms = run.arms.map((info, arm) => reportArm(info, byArm.get(arm) ?? []));
  const comparisons = spec
    ? arms.slice(1).flatMap((_, later) => compare(spec, arms, scored, later + 1))
    : [];
  const keyed = plan?.cases.filter(({ key }) => key !== 'none') ?? [];
  const isDisputed = (own: DecisionSummary[]): boolean =>
    arms.length > 1
      ? new Set(own.map(({ decision }) => decision?.verdict)).size > 1
      : !own.every(isRight);
  return {
    study: 'decisions',
    ...totalRun(run, episodes),
    finding: comparisons.map(({ finding }) => finding).join(' ') || armFinding(at(arms, 0)),
    caveats: plan ? caveatsOf(plan, arms) : [],
    cases: { keyed: keyed.length, unkeyed: (plan?.cases.length ?? 0) - keyed.length },
    logged: {
      k: keyed.filter(({ logged, accepts }) => accepts.some((wanted) => matches(logged, wanted)))
        .length,
      n: keyed.length,
    },
    arms,
    comparisons,
    disagreements: groups(scored, ({ task }) => task.case).flatMap(([number, own]) =>
      isDisputed(own) ? number : [],
    ),
    methods: METHODS,
  };
}
