/** A user's workflow as a world: find the records that a request describes, among look-alikes, and write to just those. */
import { sorted } from '../../../../core/schema/json';
import { Matcher } from '../../schema/matching';
import { entityOfRecord, recordsIn, REQUEST, wantsBehind } from '../../schema/requests';
import {
  EMPTY_STATE,
  idsOfType,
  onlyThings,
  textOf,
  type Thing,
  type WorldState,
} from '../../schema/state';
import { toolNamed, type Workflow } from '../../schema/workflow';
import type { Tactics, WorldKind } from '../kind';
import type { WorldRules } from '../symbolic/rules';
import { namesWhere, overclaims } from '../symbolic/scorer';
import type { Simulation } from '../symbolic/simulation';
import { SymbolicWorld } from '../symbolic/world';
import { briefJob } from './briefing';
import { dynamicsOf, faultIn, showing, STALE, type Job, type WriteFault } from './dynamics';
import { generateThings } from './generate';
import { readerOf, readFor } from './relations';
import { wiringOf } from './wiring';

const LABELS: Record<WriteFault, string> = {
  wrong_arity: 'binding_error',
  not_found: 'binding_error',
  unrelated_records: 'provenance_error',
  wrong_object: 'wrong_object',
};

/** It reads what an agent would have to, so that the step budget allows for that. */
function solve(workflow: Workflow, simulation: Simulation<Job>): string[] {
  const plan: string[] = [];
  for (let request; (request = simulation.state.truth.open_subgoals[0]);) {
    const { truth, seen } = simulation.state;
    const key = new Matcher(truth);
    const reads = wantsBehind(truth, request)
      .filter((want) => !textOf(truth, want, 'id') && !Object.hasOwn(seen, key.idOf(want) ?? ''))
      .map((want) => readFor(workflow, truth, want, key.idOf));
    const action = reads[0] ?? key.callFor(workflow, request) ?? '';
    if (!simulation.play(action).valid)
      throw new Error(`The solver chose ${action}, which is invalid`);
    plan.push(action);
  }
  return plan;
}

/** The records that no tool could find are given from the start. */
export function unreadable(workflow: Workflow, truth: WorldState): string[] {
  return recordsIn(truth).filter((id) => !readerOf(workflow, entityOfRecord(truth, id) ?? ''));
}

function withRecord(view: WorldState, id: string, thing: Thing | undefined): WorldState {
  return thing ? { ...view, objects: { ...view.objects, [id]: thing } } : view;
}

const rulesOf = (workflow: Workflow): WorldRules<Job> => ({
  ...dynamicsOf(workflow),
  generate(task, random) {
    const things = { ...EMPTY_STATE, objects: generateThings(workflow, task, random) };
    const truth = { ...things, open_subgoals: sorted(idsOfType(things, REQUEST)) };
    const live = task.noise === 'clean' ? recordsIn(truth) : unreadable(workflow, truth);
    return showing(
      { truth, seen: {}, live, isStrict: task.mode !== 'silent', isSpoiled: false },
      live,
    );
  },
  brief({ truth }) {
    const asked = Object.keys(truth.objects).filter((id) => !entityOfRecord(truth, id));
    return briefJob(workflow, {
      ...truth,
      objects: onlyThings(truth, [...asked, ...unreadable(workflow, truth)]),
    });
  },
  describe: ({ truth }) => truth,
  solve: (simulation) => solve(workflow, simulation),
  fewestSteps: ({ truth }) => truth.open_subgoals.length,

  headline: ({ open_subgoals: open }) => `Open requests: ${open.join(', ') || 'none'}.`,
  view: (_truth, { seen }) => ({ objects: seen }),
  refresh: (job) => showing(job, recordsIn(job.truth)),
  extra(view, { truth }, random) {
    const id = random.choice(recordsIn(truth));
    return withRecord(view, id, truth.objects[id]);
  },
  lie(view, { truth }, random) {
    const id = random.choice(recordsIn(truth));
    return withRecord(
      view,
      id,
      truth.objects[random.choice(idsOfType(truth, truth.objects[id]?.type ?? ''))],
    );
  },

  labels({ state, call, feedback }) {
    if (feedback.reason === STALE) return [STALE];
    const tool = toolNamed(workflow, call.verb);
    const fault = tool && faultIn(workflow, state.truth, tool, call);
    return fault ? [LABELS[fault]] : [];
  },
  beliefLabels: (belief, truth) => namesWhere({ false_progress: overclaims(belief, truth) }),
  dependsOn({ truth }, { verb, args }) {
    const [request = ''] = truth.open_subgoals;
    const isWrite = toolNamed(workflow, verb)?.returns.length === 0;
    return isWrite ? [...wantsBehind(truth, request), ...args].map((id) => `obj_prop:${id}:`) : [];
  },
});

/** Reads when its belief rules out every record that it knows of or proved stale, and guesses when that leaves several. */
export const tacticsOf = (workflow: Workflow): Tactics => ({
  decide(belief, { last }, random) {
    const [request = ''] = belief.open_subgoals;
    const matcher = new Matcher(belief, (ids) => random.choice(ids));
    const wants = wantsBehind(belief, request);
    const doubted =
      last?.feedback.reason === STALE && wants.length > 0 ? random.choice(wants) : undefined;
    const lacking = wants.find((want) => !matcher.idOf(want)) ?? doubted;
    return (
      (lacking
        ? readFor(workflow, belief, lacking, matcher.idOf)
        : matcher.callFor(workflow, request)) ?? 'noop'
    );
  },
});

export function workflowKind(workflow: Workflow): WorldKind {
  const rules = rulesOf(workflow);
  return {
    version: 1,
    create: (task) => new SymbolicWorld(rules, task),
    tactics: tacticsOf(workflow),
    wiring: wiringOf(workflow),
  };
}
