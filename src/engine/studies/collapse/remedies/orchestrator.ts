import { parseCall } from '../../../core/call-text';
import type { Agent, Briefing, Proposal, Situation, Stop } from '../../../core/contracts';
import { actionText, type Action } from '../../../core/schema/events';
import type { WorldState } from '../schema/state';
import type { Need, Stage, Wiring } from '../worlds/kind';
import { batchesOf, roomIn, type Cut } from './cuts';
import { StateTracker } from './state-tracker';

const SLICE_NOTE =
  'This is one slice of a larger task. Use only what is listed here, and if nothing fits, wait with noop.';

export interface Orchestration {
  briefing: Briefing<WorldState>;
  wiring: Wiring;
  cut: Cut;
  /** Whether records have to be read before they are seen. */
  isPartial: boolean;
  /** A fresh agent, whose model calls are named after `slice`. */
  newAgent(briefing: Briefing<WorldState>, slice?: string): Agent<WorldState>;
}

const idsIn = (action: Action): string[] => actionText(action).match(/[\w-]+/g) ?? [];

/**
 * Takes a task one call at a time. It knows which kind of thing each argument takes, and leaves the choice
 * to fresh agents, each of which sees one slice. A call runs only if a last agent, shown all of its
 * conditions together with what the others found, arrives at the same ids.
 */
export class Orchestrator implements Agent<WorldState> {
  private readonly tracker: StateTracker;
  private readonly whole: Agent<WorldState>;
  /** Its own state, for the present stage. What was found rides in every slice, and takes up room there. */
  private stage = '';
  private found = new Map<string, string>();
  private read = new Set<string>();
  /** Slices handed out in this step. */
  private turns = 0;

  constructor(private readonly setting: Orchestration) {
    this.tracker = new StateTracker(setting.briefing.known);
    this.whole = setting.newAgent(setting.briefing);
  }

  witness(situation: Situation<WorldState>): void {
    if (roomIn(this.setting.cut, situation.observation.state) >= 0) this.whole.witness?.(situation);
  }

  async turn(situation: Situation<WorldState>): Promise<Proposal<WorldState> | Stop> {
    const { wiring, cut } = this.setting;
    const known = this.tracker.note(situation.observation.state);
    const stage = wiring.nextStage(known);
    if (!stage || roomIn(cut, known) >= 0) return this.whole.turn(situation);

    if (stage.name !== this.stage) this.restart(stage.name);
    this.turns = 0;
    const action = await this.advance(stage, situation.step);
    return typeof action === 'object' && 'stop' in action
      ? action
      : { action, claims: { turns: this.turns } };
  }

  /** A read, the stage's call, or a wait when a hand-over fails and the stage must begin again. */
  private async advance(stage: Stage, step: number): Promise<Action | Stop> {
    const { wiring, cut, isPartial } = this.setting;
    for (const need of stage.needs.filter(({ name }) => !this.found.has(name))) {
      const read = isPartial && need.read?.(this.found);
      if (read && !this.read.has(read)) {
        this.read.add(read);
        return read;
      }
      const id = await this.search(
        need,
        cut.pool(need.candidates, wiring.resourcesIn(this.tracker.known)),
        step,
      );
      if (typeof id === 'object') return id;
      if (!id) return this.restart();
      this.found.set(need.name, id);
    }
    const ids = [...this.found.values()];
    const proposal = await this.delegate(stage.together(ids), step);
    if ('stop' in proposal) return proposal;
    const { action } = proposal;
    const isBorneOut =
      parseCall(actionText(action))?.verb === stage.verb &&
      ids.every((id) => idsIn(action).includes(id));
    const wait = this.restart();
    if (!isBorneOut) return wait;
    return wiring.complete?.(actionText(action), this.tracker.known) ?? action;
  }

  /** Each slice may put one id forward. Those that were put forward meet again, until one is left. */
  private async search(
    need: Need,
    pool: string[],
    step: number,
  ): Promise<string | undefined | Stop> {
    const sliceOf = (batch: string[]): WorldState =>
      need.search([...new Set([...this.found.values(), ...batch])], this.found);
    const { cut } = this.setting;
    const room = roomIn(cut, sliceOf([]));
    let running = pool;
    while (running.length > 1) {
      const named: string[] = [];
      for (const batch of batchesOf(running, room, (id) => cut.sizeOf(this.tracker.known, id))) {
        const proposal = await this.delegate(sliceOf(batch), step);
        if ('stop' in proposal) return proposal;
        named.push(...batch.filter((id) => idsIn(proposal.action).includes(id)).slice(0, 1));
      }
      running = named;
    }
    return running[0];
  }

  /** An agent that gives up on its slice has only picked nothing. */
  private async delegate(slice: WorldState, step: number): Promise<Proposal<WorldState> | Stop> {
    const briefing = this.setting.wiring.brief(slice);
    const agent = this.setting.newAgent(
      { ...briefing, facts: `${SLICE_NOTE}\n${briefing.facts}` },
      `slice${++this.turns}`,
    );
    const observation = { text: 'Your slice, in full.', state: slice };
    const turn = await agent.turn({ step, observation, history: [], denials: [], recalled: '' });
    return 'stop' in turn && turn.stop.cause === 'gave-up' ? { action: 'noop' } : turn;
  }

  private restart(stage = this.stage): 'noop' {
    [this.stage, this.found, this.read] = [stage, new Map(), new Set()];
    return 'noop';
  }
}
