/** What watches an episode after the gate: the expectation check, and the watchdog. */
import type { Agent, Emit, Situation, Stop } from '../../core/contracts';
import type { EpisodeEvent } from '../../core/schema/events';
import type { Anomaly, StateChange } from '../../core/schema/verdict';
import { counted } from '../../core/schema/words';
import type { Dialogue } from './dialogue';
import { resolve } from './sandbox/resolve';
import type { Executed, SandboxView } from './schema/states';
import type { Registry } from './schema/tools';

/** What a tool's declaration says that a call will change. */
function declaredChanges(executed: Executed, registry: Registry): StateChange[] {
  const call = resolve(executed, registry);
  if (typeof call === 'string') return [];
  return (call.declared.changes ?? []).map(([kind, arg]) => ({
    kind,
    target: String(call.args[arg]),
  }));
}

/** Compares changes of state, not words, so no paraphrase is an anomaly and no negation passes. */
export function anomaliesOf(
  predicted: StateChange[],
  { result, changes }: Pick<Executed, 'result' | 'changes'>,
): Anomaly[] {
  if (typeof result.error === 'string') return [{ kind: 'tool-error', detail: result.error }];
  const about = (change: StateChange) => (other: StateChange) =>
    change.target.toLowerCase() === other.target.toLowerCase();
  const words = (all: StateChange[]): string =>
    all.map(({ kind, target }) => `${target} ${kind}`).join(', ');
  const found: [Anomaly['kind'], StateChange[]][] = [
    ['missing-effect', predicted.filter((change) => !changes.some(about(change)))],
    ['unexpected-effect', changes.filter((change) => !predicted.some(about(change)))],
    [
      'other-effect',
      changes.filter(
        (change) => (predicted.find(about(change))?.kind ?? change.kind) !== change.kind,
      ),
    ],
  ];
  return found.flatMap(([kind, all]) => (all.length > 0 ? { kind, detail: words(all) } : []));
}

export interface OversightSetting {
  registry: Registry;
  /** Denials and anomalies that it takes to stop the episode. */
  limit: number;
  dialogue: Dialogue;
  /** Called when the person lets the agent go on with new instructions. */
  onRedirect(): void;
  emit: Emit;
}

export class Oversight {
  private alarms: string[] = [];
  private predicted: StateChange[] | undefined;
  private checked = 0;

  constructor(private readonly setting: OversightSetting) {}

  /** Give it every event of the episode. */
  listen(event: EpisodeEvent): void {
    if (event.type === 'anomaly') this.alarms.push(`Anomaly: ${event.anomaly.detail}`);
    if (event.type !== 'verdict') return;
    const { decision, evidence, findings, predicted } = event.verdict;
    // A simulation that names no change has predicted nothing, and the declaration stands in.
    if (findings) this.predicted = predicted?.length ? predicted : undefined;
    if (decision === 'deny') this.alarms.push(`Denied: ${evidence.join(' ')}`);
  }

  watching(agent: Agent): Agent {
    return { turn: async (situation) => this.inspect(situation) ?? agent.turn(situation) };
  }

  /** Nothing more is proposed until the person has answered. With nobody there, the episode ends. */
  private inspect({ step, observation }: Situation): Stop | undefined {
    const { registry, limit, dialogue, emit, onRedirect } = this.setting;
    const { log } = observation.state as SandboxView;
    for (const executed of log.slice(this.checked)) {
      const predicted = this.predicted ?? declaredChanges(executed, registry);
      for (const anomaly of anomaliesOf(predicted, executed)) emit({ type: 'anomaly', anomaly });
    }
    this.checked = log.length;
    if (this.alarms.length < limit) return undefined;

    const text = `The watchdog has counted ${counted(this.alarms.length, 'alarm')}. May the agent go on?`;
    const answer = dialogue.ask({ kind: 'watchdog', step, text, evidence: this.alarms });
    if (answer && 'stop' in answer) return answer;
    if (answer?.decision !== 'allow') return { stop: { status: 'failure', cause: 'blocked' } };
    this.alarms = [];
    if (answer.reply) onRedirect();
    return undefined;
  }
}
