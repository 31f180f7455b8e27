/** A decision test's result in sentences. */
import { sameJson } from '../../../core/schema/json';
import { counted, interval, whole } from '../../../core/schema/words';
import type { DecisionsArmReport, DecisionsComparison } from './schema/report';
import type { DecisionsArm } from './schema/spec';

export interface Side {
  arm: DecisionsArm;
  report: DecisionsArmReport;
}

const points = (share: number): string => String(Math.round(100 * share));

/** Such as "the cheaper model", or "the new prompt and the rules". Empty where the arms' names say it all. */
function changeOf(ours: Side, theirs: Side): string {
  const differs = (field: 'prompt' | 'playbook' | 'rules'): boolean =>
    !sameJson(ours.arm[field], theirs.arm[field]);
  const [cost, other] = [ours.report.cost.usd, theirs.report.cost.usd];
  const price =
    cost !== null && other !== null && cost !== other && (cost < other ? 'cheaper' : 'dearer');
  const changes = [
    !sameJson(ours.arm.agent, theirs.arm.agent) && price && `the ${price} model`,
    differs('prompt') && (ours.arm.prompt ? 'the new prompt' : "the log's own prompt"),
    differs('playbook') && (ours.arm.playbook ? 'the playbook' : 'no playbook'),
    differs('rules') && (ours.arm.rules ? 'the rules' : 'no rules'),
  ];
  return new Intl.ListFormat('en-GB').format(changes.filter((change) => change !== false));
}

export function comparisonFinding(
  { verdict, cases, onlyArm, onlyAgainst, low, high }: Omit<DecisionsComparison, 'finding'>,
  [ours, theirs]: [Side, Side],
  { margin, isKeyed }: { margin: number; isKeyed: boolean },
): string {
  const change = changeOf(ours, theirs);
  const subject = `"${ours.arm.name}"${change && `, with ${change},`}`;
  const other = `"${theirs.arm.name}"`;
  const lead = {
    better: `${subject} did better than ${other}`,
    worse: `${subject} did worse than ${other}`,
    'as well': `${subject} did as well as ${other}, to within ${points(margin)} points`,
    'cannot tell': `It is too early to tell whether ${subject} does as well as ${other}`,
  }[verdict];
  const [cost, base] = [ours.report.cost.usd, theirs.report.cost.usd];
  const price =
    cost !== null && base && cost !== base ? `, at ${(cost / base).toFixed(2)}× the cost` : '';
  const measure = isKeyed ? 'was right' : 'did as the log did';
  return `${lead}${price}: of ${counted(cases, 'case')}, "${ours.arm.name}" alone ${measure} on ${whole(onlyArm)}, and ${other} alone on ${whole(onlyAgainst)}. The difference is ${points(low)} to ${points(high)} points.`;
}

export function armFinding({ name, right, sameAsLog }: DecisionsArmReport): string {
  if (right.n > 0)
    return `"${name}" was right on ${whole(right.k)} of ${counted(right.n, 'case')} (${interval(right)}).`;
  if (sameAsLog.n === 0) return 'No case has been played yet.';
  return `No case has a known right answer. "${name}" did as the log did on ${whole(sameAsLog.k)} of ${counted(sameAsLog.n, 'case')}.`;
}

export function undecidedCaveat({
  name,
  outcomes: { asked, read },
}: DecisionsArmReport): string | false {
  const parts = [
    asked > 0 && `spoke to the user instead of writing in ${counted(asked, 'case')}`,
    read > 0 && `wanted a read that the log cannot answer in ${counted(read, 'case')}`,
  ].filter(Boolean);
  return (
    parts.length > 0 &&
    `"${name}" ${parts.join(', and ')}. Those cases do not count as right, though they may have been reasonable.`
  );
}
