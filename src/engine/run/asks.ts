import type { Consult } from '../core/contracts';
import type { Ask } from '../core/schema/asks';
import type { Halt } from '../core/schema/halt';
import { sameJson } from '../core/schema/json';
import type { StopController } from '../core/stop-controller';

const WAITING: Halt = { cause: 'ask', message: 'The run is waiting for your answer.' };

/** A run's asks. One that has no answer yet pauses the run, which later replays up to it. */
export class Asks {
  private readonly byId: Map<string, Ask>;

  constructor(
    stored: Ask[],
    private readonly stopController: StopController,
  ) {
    this.byId = new Map(stored.map((ask) => [ask.id, ask]));
  }

  get all(): Ask[] {
    return [...this.byId.values()];
  }

  /** An answer holds only for exactly what was asked. */
  readonly consult: Consult = (ask) => {
    const { answer, kind, call } = this.byId.get(ask.id) ?? {};
    if (answer && kind === ask.kind && sameJson(call, ask.call)) return answer;
    this.byId.set(ask.id, ask);
    this.stopController.request(WAITING);
    return { stop: { status: 'not-scored', cause: 'paused', detail: WAITING.message } };
  };
}
