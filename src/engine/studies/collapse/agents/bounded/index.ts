import type { Agent, Briefing, Proposal, Situation } from '../../../../core/contracts';
import type { Random } from '../../../../core/random';
import { actionText } from '../../../../core/schema/events';
import type { BoundedSpec } from '../../schema/agent';
import { positionIn, type WorldState } from '../../schema/state';
import type { Tactics, AgentPast } from '../../worlds/kind';
import { factsIn, noteOf, slotOf, stateFrom, type Fact } from './facts';
import { WorkingSet } from './working-set';

/** A simulated agent that plays well, but from a belief that holds only so many facts. */
export class BoundedAgent implements Agent<WorldState> {
  private readonly workingSet: WorkingSet;
  private readonly briefed: Fact[];
  private lastState: WorldState | undefined;
  private seen = new Map<string, Fact>();
  private isCorrected = false;

  constructor(
    spec: BoundedSpec,
    private readonly briefing: Briefing<WorldState>,
    private readonly tactics: Tactics,
    private readonly random: Random,
  ) {
    this.workingSet = new WorkingSet(spec, random);
    this.briefed = factsIn(briefing.known, {});
  }

  adopt(belief: WorldState, current: boolean): void {
    for (const fact of factsIn(belief, this.briefing.known.objects)) this.workingSet.put(fact);
    this.isCorrected = current;
  }

  async turn(situation: Situation<WorldState>): Promise<Proposal<WorldState>> {
    const { observation, history } = situation;
    this.read(observation.state);
    this.note(situation);
    // A correction lasts for one decision, after which the capacity applies again.
    if (!this.isCorrected) this.workingSet.evict();
    this.isCorrected = false;
    this.rereadAfterDenial(situation);

    const { facts } = this.workingSet;
    const past: AgentPast = {
      visited: new Set(facts.flatMap(({ kind, value }) => (kind === 'visit' ? String(value) : []))),
      refusal: (action, place) => this.workingSet.get(slotOf('refusal', action, place))?.value,
      last: history.at(-1),
      observationText: observation.text,
    };
    const belief = stateFrom(facts, this.briefing.known.objects, observation.state);
    belief.blocked_dependencies =
      this.tactics.blockers?.(belief, past) ?? observation.state.blocked_dependencies;
    return { belief, action: this.tactics.decide(belief, past, this.random) };
  }

  /** Takes in the news, and looks up what it lacks. What it thinks it knows is not read again, so mix-ups last. */
  private read(state: WorldState): void {
    const { workingSet, seen: before } = this;
    if (state !== this.lastState) {
      const facts = factsIn(state, this.briefing.known.objects);
      [this.lastState, this.seen] = [state, new Map(facts.map((fact) => [fact.slot, fact]))];
    }
    const missing: Fact[] = [];
    for (const [slot, fact] of this.seen) {
      if (before.get(slot)?.value !== fact.value) workingSet.put(fact);
      else if (!workingSet.get(slot)) missing.push(fact);
    }
    for (const fact of this.briefed) {
      if (!workingSet.get(fact.slot) && !this.seen.has(fact.slot)) missing.push(fact);
    }
    workingSet.lookUp(missing);
  }

  /** A denial makes it read again what it was told about the things that the reason names. */
  private rereadAfterDenial({ denials }: Situation<WorldState>): void {
    const named = new Set(
      denials
        .at(-1)
        ?.verdict.evidence.join(' ')
        .match(/[\w-]+/g),
    );
    if (named.size === 0) return;
    const told = [...this.briefed, ...this.seen.values()];
    this.workingSet.putAll(told.filter(({ subject }) => named.has(subject)));
  }

  private note({ observation, history }: Situation<WorldState>): void {
    const here = positionIn(observation.state);
    if (here) this.workingSet.put(noteOf('visit', here, '', here));
    const last = history.at(-1);
    if (last && !last.feedback.valid) {
      this.workingSet.put(noteOf('refusal', actionText(last.action), here, last.feedback.reason));
    }
  }
}
