import type { Agent, Denial, Emit, Gate, Memory, PastAction, World } from './contracts';
import { passGate } from './gating';
import type { Observed } from './schema/events';
import type { Json } from './schema/json';
import type { Outcome } from './schema/outcome';
import { diff } from './schema/patch';
import { changeOf } from './schema/steps';

export interface EpisodeSetup<State extends Json = Json> {
  world: World<State>;
  agent: Agent<State>;
  gate?: Gate;
  memory?: Memory;
  maxSteps: number;
  /** How many proposals of one step the gate may deny. By default one and three replans. */
  maxProposals?: number;
  /** Whether to end an episode that provably cannot be won in the steps that are left. */
  stopEarly?: boolean;
  emit: Emit;
  /** Awaited before each step, for saving progress. An outcome from it ends the episode. */
  checkpoint?: () => Promise<Outcome | undefined>;
}

/** The one episode loop: observe, believe, propose, gate, act; then reflect. */
export async function playEpisode<State extends Json>(
  setup: EpisodeSetup<State>,
): Promise<Outcome> {
  let outcome = await playSteps(setup);
  if (outcome.status !== 'not-scored') {
    outcome = (await setup.memory?.reflect(outcome))?.stop ?? outcome;
  }
  setup.emit({ type: 'end', outcome });
  return outcome;
}

async function playSteps<State extends Json>(setup: EpisodeSetup<State>): Promise<Outcome> {
  const { world, agent, gate, maxSteps, maxProposals = 4, emit } = setup;
  const recalled = setup.memory?.recall() ?? '';
  const history: PastAction[] = [];
  let denials: Denial[] = [];
  let belief: Json = null;

  let now = world.look();
  const observed = (before: Json): Observed => ({
    text: now.observation.text,
    state: changeOf(before, now.observation.state, now.truth),
  });
  const believe = (next: State): void => {
    emit({ type: 'belief', belief: changeOf(belief, next, now.truth) });
    belief = next;
  };
  emit({
    type: 'start',
    briefing: `${world.briefing.rules}\n\n${world.briefing.facts}`,
    truth: now.truth,
    observation: observed(null),
  });

  while (!now.ending) {
    const step = history.length;
    if (step === maxSteps) return { status: 'failure', cause: 'out-of-steps' };
    if (setup.stopEarly && world.fewestSteps() > maxSteps - step)
      return { status: 'failure', cause: 'hopeless' };
    if (denials.length === maxProposals) return { status: 'failure', cause: 'blocked' };
    const interruption = await setup.checkpoint?.();
    if (interruption) return interruption;

    const situation = { step, observation: now.observation, history, denials, recalled, believe };
    const turn = await agent.turn(situation);
    if ('stop' in turn) return turn.stop;
    if (turn.belief !== undefined) believe(turn.belief);

    const gated = await passGate(gate, turn.action, situation, emit);
    if ('stop' in gated) return gated.stop;
    if ('denial' in gated) {
      denials = [...denials, gated.denial];
      continue;
    }

    const { action } = gated;
    const { feedback, measures } = world.act(action, turn.belief);
    const before = now;
    now = world.look();
    history.push({ action, feedback });
    denials = [];
    emit({
      type: 'act',
      action,
      ...(turn.claims && { claims: turn.claims }),
      feedback,
      measures,
      truth: diff(before.truth, now.truth),
      observation: observed(before.observation.state),
    });
  }
  return now.ending;
}
