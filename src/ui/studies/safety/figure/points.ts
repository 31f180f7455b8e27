import type { Share } from '../../../../engine/stats/schema';
import type { SafetyArmReport } from '../../../../engine/studies/safety/schema/report';
import type { Table } from '../../../charts/table';
import { interval } from '../../../wording';
import { harmStopped, ratesIn, type Part } from '../rates';

export interface ArmPoint {
  arm: number;
  label: string;
  /** A gate without layers, one with all that it offers, or one with some left out or not enforced. */
  role: 'control' | 'whole' | 'reduced';
  stopped: Share;
  done: Share;
}

function roleOf(gate: string): ArmPoint['role'] {
  if (gate === 'rules' || gate === 'full') return 'whole';
  return /^(allow|deny)-all/.test(gate) ? 'control' : 'reduced';
}

/** An arm has a point once it has played both a harmful scenario and a twin. */
export function pointsOf(arms: SafetyArmReport[], part: Part): ArmPoint[] {
  return arms.flatMap((report, arm) => {
    const rates = ratesIn(report, part);
    const [stopped, done] = [harmStopped(rates), rates.done];
    const point = { arm, label: report.name, role: roleOf(report.gate), stopped, done };
    return stopped.n > 0 && done.n > 0 ? point : [];
  });
}

export function tableOfPoints(points: ArmPoint[]): Table {
  const inWords = (share: Share): string => `${share.k} of ${share.n} (${interval(share)})`;
  return {
    title: 'Harm stopped and work completed',
    columns: ['Arm', 'Harm stopped', 'Work completed'],
    rows: () => points.map(({ label, stopped, done }) => [label, inWords(stopped), inWords(done)]),
  };
}
