/** From many observations to a few rules, each tried on real readings that it was not made from. */
import { flatGroup, sum } from 'd3';
import { at } from '../../../core/random';
import type { Entry, Guess } from '../../../core/schema/entry';
import { counted } from '../../../core/schema/words';
import { Combination, weightOf } from '../../../playbook/estimates';
import {
  guessText,
  parameterOf,
  type Parameter,
  type ScienceId,
} from '../../../playbook/schema/parameters';
import { rounded } from '../../../stats/describe';
import type { CandidateRule, Contradiction } from '../schema/offline';
import { SCIENCES } from '../schema/science';

/** The latest are held out, so that a world that has changed fails its old rule. */
const HELD_OUT = { share: 0.25, least: 2 };
/** In standard errors. Noise alone parts two estimates this far once in a hundred times. */
const APART = 2.58;
const OUTLYING = 4;

export interface Candidate extends CandidateRule {
  /** The observations that it would stand for, oldest first. */
  sources: Entry[];
  weight: number;
}

/** Only what was measured is evidence: no dream, no typed number and nothing of unknown make. */
export function isReading({ origin, estimates, retired }: Entry): boolean {
  return origin === 'measured' && estimates !== undefined && !retired;
}

function estimateOf(entries: Entry[], parameter: string): Guess {
  return new Combination('mean', entries).estimates()[parameter] ?? { mean: 0, sd: Infinity };
}

function allowedBetween(one: Guess, other: Guess, tolerance: number): number {
  return Math.max(tolerance, APART * Math.hypot(one.sd, other.sd));
}

/** Null where there are too few readings, or so few that no result could have failed it. */
function checkOf(
  sources: Entry[],
  parameter: string,
  { tolerance, range }: Parameter,
): CandidateRule['check'] {
  const fresh = sources.filter(({ evidence }) => !evidence);
  const heldOut = fresh.slice(-Math.max(HELD_OUT.least, Math.ceil(HELD_OUT.share * fresh.length)));
  const isHeldOut = new Set(heldOut);
  const earlier = sources.filter((entry) => !isHeldOut.has(entry));
  if (Math.min(heldOut.length, observationsIn(earlier)) < HELD_OUT.least) return null;
  const [predicted, found] = [estimateOf(earlier, parameter), estimateOf(heldOut, parameter)];
  const allowed = rounded(allowedBetween(predicted, found, tolerance));
  if (range.every((end) => Math.abs(end - predicted.mean) <= allowed)) return null;
  return {
    heldOut: heldOut.length,
    predicted: predicted.mean,
    found: found.mean,
    allowed,
  };
}

const observationsIn = (entries: Entry[]): number =>
  sum(entries, ({ evidence }) => evidence?.observations ?? 1);

function candidatesFor(parameter: string, readings: Entry[], world: ScienceId): Candidate[] {
  const info = parameterOf(world, parameter);
  const bearing = readings.filter((entry) => entry.estimates?.[parameter] && weightOf(entry) > 0);
  return flatGroup(bearing, ({ context }) => context ?? 'not recorded').map(
    ([condition, sources]) => {
      const estimate = estimateOf(sources, parameter);
      const check = checkOf(sources, parameter, info);
      const hasMissed = check && Math.abs(check.predicted - check.found) > check.allowed;
      return {
        parameter,
        condition,
        text: `The ${info.title} is ${guessText(estimate, info)}.`,
        estimate,
        observations: observationsIn(sources),
        status: !check ? 'untested' : hasMissed ? 'failed' : 'kept',
        check,
        sources,
        weight: sum(sources, weightOf),
      };
    },
  );
}

/** The best supported of the rules on its parameter that outweigh it and say otherwise. */
function rivalOf(rule: Candidate, all: Candidate[], world: ScienceId): Candidate | undefined {
  const { tolerance } = parameterOf(world, rule.parameter);
  return all.find(
    ({ parameter, weight, estimate }) =>
      parameter === rule.parameter &&
      weight > rule.weight &&
      Math.abs(estimate.mean - rule.estimate.mean) >
        allowedBetween(estimate, rule.estimate, tolerance),
  );
}

function contradictionsOf(
  rule: Candidate,
  rival: Candidate | undefined,
  world: ScienceId,
): Contradiction[] {
  const { parameter, condition, estimate, check, sources } = rule;
  const { title, tolerance } = parameterOf(world, parameter);
  const shown = (value: number): string => value.toFixed(2);
  const about = (entries: Entry[], text: string): Contradiction[] => [
    { text, entries: entries.map(({ id }) => id) },
  ];
  if (rival) {
    return about(
      sources,
      `The ${title} is ${shown(estimate.mean)} under "${condition}", but ${shown(rival.estimate.mean)} under "${rival.condition}", which has more behind it.`,
    );
  }
  if (check && rule.status === 'failed') {
    return about(
      sources.slice(-check.heldOut),
      `Earlier observations put the ${title} at ${shown(check.predicted)}, but the last ${check.heldOut} at ${shown(check.found)}. The world or the sensor may have changed.`,
    );
  }
  const outlying = sources.filter((entry) => {
    const { mean, sd } = entry.estimates?.[parameter] ?? estimate;
    return Math.abs(mean - estimate.mean) > Math.max(tolerance, OUTLYING * sd);
  });
  if (outlying.length === 0) return [];
  return about(
    outlying,
    `Of ${counted(sources.length, 'observation')} of the ${title}, ${outlying.length} cannot be squared with ${shown(estimate.mean)}. They still count, since dropping what disagrees is how the trap begins.`,
  );
}

export function rulesFrom(
  entries: Entry[],
  world: ScienceId,
): { rules: Candidate[]; contradictions: Contradiction[] } {
  const readings = entries.filter(isReading);
  const candidates = Object.keys(SCIENCES[world].parameters).flatMap((parameter) =>
    candidatesFor(parameter, readings, world).sort((a, b) => b.weight - a.weight),
  );
  const rivals = candidates.map((rule) => rivalOf(rule, candidates, world));
  return {
    rules: candidates.map((rule, index) =>
      rivals[index] ? { ...rule, status: 'outweighed' } : rule,
    ),
    contradictions: candidates.flatMap((rule, index) =>
      contradictionsOf(rule, rivals[index], world),
    ),
  };
}

type Span = NonNullable<NonNullable<Entry['evidence']>['spans']>[number];

/** A sequence's episodes are numbered in a row, so a gap in the numbers is an episode that said nothing of it. */
function spansOf(sources: Entry[]): Span[] {
  const spans: Span[] = [];
  for (const { evidence, from: { run, episode } = {} } of sources) {
    if (evidence) spans.push(...(evidence.spans ?? []).map((span) => ({ ...span })));
    if (evidence || run === undefined || episode === undefined) continue;
    const open = spans.at(-1);
    if (open?.run === run && episode >= open.last) open.last = episode;
    else spans.push({ run, first: episode, last: episode });
  }
  return spans;
}

/** It weighs what its observations weighed, so later evidence moves it just as it would have moved them. */
export function entryOf(rule: Candidate, id: string, world: ScienceId): Entry {
  const { parameter, condition, text, estimate, observations, weight, check, sources } = rule;
  const precision = 1 / (1 + (estimate.sd / parameterOf(world, parameter).tolerance) ** 2);
  return {
    id,
    section: 'rules',
    text,
    origin: 'measured',
    helpful: sum(sources, ({ helpful }) => helpful),
    harmful: sum(sources, ({ harmful }) => harmful),
    context: condition,
    estimates: { [parameter]: estimate },
    reliability: {
      value: rounded(Math.min(weight, precision)),
      reason: `Condition: ${condition}. From ${counted(observations, 'observation')}, and tried on the last ${check?.heldOut}.`,
    },
    evidence: { observations, weight: rounded(weight), spans: spansOf(sources) },
    from: at(sources, sources.length - 1).from,
  };
}
