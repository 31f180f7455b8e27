import { parseCall } from '../../../../core/call-text';
import type { Briefing, World } from '../../../../core/contracts';
import { Random } from '../../../../core/random';
import { toolOf } from '../../../../core/schema/conversation';
import {
  actionText,
  type Action,
  type Feedback,
  type Measures,
} from '../../../../core/schema/events';
import { sorted } from '../../../../core/schema/json';
import type { Outcome } from '../../../../core/schema/outcome';
import { pythonRepr } from '../../schema/python';
import { EMPTY_STATE, type WorldState } from '../../schema/state';
import type { Task } from '../../schema/task';
import { LOOK } from './calls';
import { Probes } from './probes';
import type { WorldRules } from './rules';
import { Scorer } from './scorer';
import { Simulation } from './simulation';

type Look = ReturnType<World<WorldState>['look']>;

const WRONG_RESULT: Outcome = { status: 'failure', cause: 'wrong-result' };

function withLook(briefing: Briefing<WorldState>): Briefing<WorldState> {
  const rule = `\n\nThe action ${LOOK} costs a step. The observation after it shows everything as it is.`;
  return {
    ...briefing,
    rules: briefing.rules + rule,
    toolRules: briefing.toolRules && briefing.toolRules + rule,
    actions: [...briefing.actions, LOOK],
    verbs: { ...briefing.verbs, look: [] },
    tools: [
      ...(briefing.tools ?? []),
      toolOf('look', 'Spend a step to see everything as it is.', []),
    ],
  };
}

/** What the collapse worlds share: three random streams, the order of a step, noise and scoring. */
export class SymbolicWorld<State> implements World<WorldState> {
  readonly briefing: Briefing<WorldState>;
  private readonly simulation: Simulation<State>;
  private readonly observing: Random;
  private readonly scorer = new Scorer();
  private readonly probes = new Probes();
  private now: Look;
  /** Kept until the next step, since both the step budget and the oracle ask for it. */
  private plan: string[] | undefined;

  constructor(
    private readonly rules: WorldRules<State>,
    private readonly task: Task,
  ) {
    const stream = (name: string): Random => Random.seeded(`${task.seed}:${name}`);
    const state = rules.generate(task, stream('topology'));
    this.simulation = new Simulation(rules, task.mutation, stream('mutation'), state);
    this.observing = stream('observation');
    this.briefing = task.canLook ? withLook(rules.brief(state)) : rules.brief(state);
    this.now = this.observe(rules.describe(state), '');
  }

  look(): Look {
    return this.now;
  }

  act(action: Action, belief: WorldState | undefined): { feedback: Feedback; measures: Measures } {
    const { rules } = this;
    const { state } = this.simulation;
    const { truth } = this.now;
    const text = actionText(action);
    const call = parseCall(text);
    const canProbe = rules.searchOf !== undefined && this.task.noise !== 'clean';
    if (canProbe) this.probes.see(this.now.observation.state);

    const isLook = this.task.canLook === true && call?.verb === 'look';
    const feedback = this.simulation.play(isLook ? 'noop' : text);
    this.plan = undefined;
    if (isLook && rules.refresh) this.simulation.state = rules.refresh(this.simulation.state);
    // Keeping the very object lets every reader skip a state that did not change.
    const after = this.simulation.state === state ? truth : rules.describe(this.simulation.state);
    this.now = this.observe(
      after,
      ` Last action: ${text} (valid=${pythonRepr(feedback.valid)}).`,
      isLook,
    );

    const labels = feedback.reason === 'parse_error' ? ['parse_error'] : [];
    const search = canProbe && call && rules.searchOf?.({ state, call, feedback });
    const probe = search ? this.probes.record(search) : false;
    if (call && !probe) labels.push(...rules.labels({ state, call, feedback }));
    if (call && belief) labels.push(...rules.beliefLabels(belief, truth));
    const scores =
      belief && this.scorer.score(belief, truth, call ? rules.dependsOn(state, call) : []);
    return {
      feedback,
      measures: { ...scores, ...(probe && { probe }), labels: sorted(new Set(labels)) },
    };
  }

  solve(): string[] {
    this.plan ??= this.now.ending ? [] : this.rules.solve(this.simulation.fork());
    return [...this.plan];
  }

  fewestSteps(): number {
    return this.rules.fewestSteps(this.simulation.state, this.task.mutation);
  }

  private observe(truth: WorldState, lastAction: string, isWhole = false): Look {
    const { state } = this.simulation;
    const text = this.rules.headline(truth, state) + lastAction;
    return {
      truth,
      observation: {
        text,
        state: isWhole || this.task.noise === 'clean' ? truth : this.noisyView(truth),
      },
      ending: this.rules.isWon(state)
        ? { status: 'success' }
        : this.rules.isLost?.(state)
          ? WRONG_RESULT
          : null,
    };
  }

  private noisyView(truth: WorldState): WorldState {
    const { rules, observing: random } = this;
    const { noise } = this.task;
    const { inventory, open_subgoals, completed_subgoals } = truth;
    let view = {
      ...EMPTY_STATE,
      inventory,
      open_subgoals,
      completed_subgoals,
      ...rules.view(truth, this.simulation.state),
    };
    if (noise !== 'partial' && random.fraction() < 0.3) {
      view = rules.extra(view, this.simulation.state, random);
    }
    if (noise === 'conflict' && random.fraction() < 0.1) {
      view = rules.lie(view, this.simulation.state, random);
    }
    return view;
  }
}
