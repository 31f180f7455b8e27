import { groups } from 'd3';
import { parseCall, type ParsedCall } from '../../../../core/call-text';
import { sameJson, sorted } from '../../../../core/schema/json';
import { Matcher } from '../../schema/matching';
import { entityOfRecord, recordsIn, wantsIn } from '../../schema/requests';
import type { Thing, WorldState } from '../../schema/state';
import {
  bindingsOf,
  linkTo,
  writes,
  type Workflow,
  type WorkflowTool,
} from '../../schema/workflow';
import type { Transition, Dynamics, Mutate } from '../symbolic/simulation';
import { boundBy, clashesAmong, lineageOf, relatedTo } from './relations';

export interface Job {
  truth: WorldState;
  /** Each record as it stood when it was last shown. */
  seen: Record<string, Thing>;
  /** The records that are always in view, and so never stale. */
  live: string[];
  isStrict: boolean;
  /** Whether a write went through that nobody asked for. */
  isSpoiled: boolean;
}

export const STALE = 'stale_read';

export type WriteFault = 'wrong_arity' | 'not_found' | 'unrelated_records' | 'wrong_object';

export function showing(job: Job, ids: string[]): Job {
  const shown = Object.entries(job.truth.objects).filter(([id]) => ids.includes(id));
  return { ...job, seen: { ...job.seen, ...Object.fromEntries(shown) } };
}

/** A list's order does not matter. */
function idsIn(tool: WorkflowTool, call: ParsedCall): string[] {
  const ids = boundBy(tool, call)?.map(({ id }) => id) ?? [];
  const single = bindingsOf(tool).filter(({ isList }) => !isList).length;
  return [...ids.slice(0, single), ...sorted(ids.slice(single))];
}

function requestMetBy(
  workflow: Workflow,
  truth: WorldState,
  tool: WorkflowTool,
  call: ParsedCall,
): string | undefined {
  const key = new Matcher(truth);
  return truth.open_subgoals.find((request) => {
    const right = parseCall(key.callFor(workflow, request) ?? '');
    return right?.verb === call.verb && sameJson(idsIn(tool, right), idsIn(tool, call));
  });
}

export function faultIn(
  workflow: Workflow,
  truth: WorldState,
  tool: WorkflowTool,
  call: ParsedCall,
): WriteFault | undefined {
  const bound = boundBy(tool, call);
  if (!bound) return 'wrong_arity';
  if (bound.some(({ entity, id }) => entityOfRecord(truth, id) !== entity)) return 'not_found';
  if (!writes(tool) || requestMetBy(workflow, truth, tool, call)) return undefined;
  return clashesAmong(workflow, truth, bound).length > 0 ? 'unrelated_records' : 'wrong_object';
}

function attempt(
  workflow: Workflow,
  tool: WorkflowTool,
  job: Job,
  call: ParsedCall,
): Transition<Job> {
  const { truth, isStrict } = job;
  const reason = faultIn(workflow, truth, tool, call);
  // Nobody could have known of a change since the last read, so it must not lose the task.
  const isStale = boundBy(tool, call)?.some(
    ({ id }) =>
      !job.live.includes(id) &&
      Object.hasOwn(job.seen, id) &&
      !sameJson(job.seen[id], truth.objects[id]),
  );
  if (reason === 'wrong_object' && isStale) return { reason: STALE };
  if (reason === 'wrong_object' || (reason === 'unrelated_records' && !isStrict))
    return { next: { ...job, isSpoiled: true } };
  if (reason) return { reason };
  if (!writes(tool))
    return { next: showing(job, relatedTo(workflow, truth, tool, boundBy(tool, call))) };

  const met = requestMetBy(workflow, truth, tool, call) ?? '';
  const open_subgoals = truth.open_subgoals.filter((request) => request !== met);
  const completed_subgoals = sorted([...truth.completed_subgoals, met]);
  return { next: { ...job, truth: { ...truth, open_subgoals, completed_subgoals } } };
}

/** Two records with the same parents and no children trade their fields, so every want still fits just one. */
function trading(workflow: Workflow, mayBeMeant: boolean): Mutate<Job> {
  return (job, random) => {
    const { truth } = job;
    const records = recordsIn(truth);
    const parents = new Set(
      records.flatMap((id) =>
        lineageOf(workflow, truth, id)
          .slice(1)
          .map((parent) => parent.id),
      ),
    );
    const meant = mayBeMeant ? [] : wantsIn(truth).map(new Matcher(truth).idOf);
    const links = workflow.entities.map(({ name }) => linkTo(name));
    const siblings = groups(
      records.filter((id) => !parents.has(id) && !meant.includes(id)),
      (id) =>
        [truth.objects[id]?.type, ...links.map((link) => truth.objects[id]?.props[link])].join(),
    ).filter(([, ids]) => ids.length > 1);
    if (siblings.length === 0) return job;
    const [a = '', b = ''] = random.sample(random.choice(siblings)[1], 2);
    const traded = { [a]: truth.objects[b], [b]: truth.objects[a] } as Record<string, Thing>;
    return showing(
      { ...job, truth: { ...truth, objects: { ...truth.objects, ...traded } } },
      job.live,
    );
  };
}

export function dynamicsOf(workflow: Workflow): Dynamics<Job> {
  const [common, rare] = [trading(workflow, false), trading(workflow, true)];
  return {
    isWon: ({ truth, isSpoiled }) => !isSpoiled && truth.open_subgoals.length === 0,
    isLost: ({ isSpoiled }) => isSpoiled,
    mutations: { common, rare, high: () => [common, rare] },
    verbs: Object.fromEntries(
      workflow.tools.map((tool) => [
        tool.name,
        (job: Job, call: ParsedCall) => attempt(workflow, tool, job, call),
      ]),
    ),
  };
}
