import { withoutNulls } from '../../../../engine/core/schema/json';
import type { Remedy } from '../../../../engine/studies/collapse/schema/remedy';
import {
  defaultName,
  type Arm,
  type CollapseSpec,
} from '../../../../engine/studies/collapse/schema/spec';
import { hasBindings, mutation, noise } from '../../../../engine/studies/collapse/schema/task';
import { TEMPLATES } from '../../../../engine/studies/collapse/schema/templates';
import {
  workflow as workflowSchema,
  type Workflow,
} from '../../../../engine/studies/collapse/schema/workflow';
import { parseSpec, type Spec } from '../../../../engine/studies/schema/spec';
import { numbersIn, openingCaps, seedOf, withoutBlanks } from '../../../forms/drafts';
import { agentOf, draftOfAgent, type AgentDraft } from './agent-draft';

/** A choice that may be left open. */
type Choice<T> = NonNullable<T> | '';

/** Holds the fields of every kind, so that switching kinds and back loses nothing. */
export interface RemedyDraft extends Record<
  'every' | 'practice' | 'safeLoad' | 'tokenCap',
  number
> {
  kind: Choice<Remedy['kind']>;
  exponent?: number;
}

const REMEDY_FIELDS = {
  gate: [],
  regrounding: ['every'],
  playbook: ['practice'],
  slicing: ['safeLoad', 'exponent'],
  'token-slicing': ['tokenCap'],
} as const;

export function remedyOf({ kind, ...fields }: RemedyDraft): Remedy | undefined {
  return kind
    ? ({
        kind,
        ...Object.fromEntries(REMEDY_FIELDS[kind].map((name) => [name, fields[name]])),
      } as Remedy)
    : undefined;
}

export interface ArmDraft extends Pick<Arm, 'name' | 'maxSteps'> {
  agent: AgentDraft;
  remedy: RemedyDraft;
  noise: Choice<Arm['noise']>;
  mutation: Choice<Arm['mutation']>;
  mode: Choice<Arm['mode']>;
}

export interface SpecDraft extends Omit<
  CollapseSpec,
  'sc' | 'dd' | 'seed' | 'arms' | 'mode' | 'overlay' | 'pilot' | 'workflow'
> {
  sc: string;
  dd: string;
  seed: string;
  arms: ArmDraft[];
  workflow: Workflow;
  mode: NonNullable<CollapseSpec['mode']>;
  overlay: Choice<CollapseSpec['overlay']>;
  pilot: Partial<NonNullable<CollapseSpec['pilot']>>;
  sweep: '' | 'maxSteps' | 'noise' | 'mutation';
  sweptSteps: string;
}

function draftOfArm({ name, agent, remedy, ...conditions }: Arm): ArmDraft {
  // A name that only repeats the agent is left blank, so that it follows a change of agent.
  const shown = name === defaultName({ agent, remedy }) ? '' : name;
  return {
    noise: '',
    mutation: '',
    mode: '',
    ...conditions,
    name: shown,
    agent: draftOfAgent(agent),
    remedy: { kind: '', every: 3, practice: 6, safeLoad: 10, tokenCap: 1000, ...remedy },
  };
}

export function draftOfSpec(spec: CollapseSpec): SpecDraft {
  return {
    ...spec,
    ...openingCaps(spec),
    sc: spec.sc.join(', '),
    dd: spec.dd.join(', '),
    seed: String(spec.seed),
    arms: spec.arms.map(draftOfArm),
    workflow: spec.workflow ?? workflowSchema.parse(TEMPLATES['support-refunds']),
    mode: spec.mode ?? 'strict',
    overlay: spec.overlay ?? '',
    pilot: { drop: 0.2, ...spec.pilot },
    sweep: '',
    sweptSteps: '20, 40, 80',
  };
}

/** An arm that was given no name is named after its agent, and numbered if that is taken. */
export function namesOf(arms: ArmDraft[]): string[] {
  const taken = new Set(arms.map(({ name }) => name.trim()));
  return arms.map(({ name, agent, remedy }) => {
    if (name) return name;
    const history = agent.loop === 'chat' ? agent.history : undefined;
    const model = { id: agent.model.id || 'No model yet' };
    const plain = defaultName({ agent: { ...agent, model, history }, remedy: remedyOf(remedy) });
    let chosen = plain;
    for (let number = 2; taken.has(chosen); number++) chosen = `${plain} (${number})`;
    taken.add(chosen);
    return chosen;
  });
}

/** `episodes` counts seeds a cell in a grid and all episodes in a search, so a switch converts it. */
export function episodesUnder(search: SpecDraft['search'], draft: SpecDraft): number {
  if (search === draft.search || !Number.isFinite(draft.episodes)) return draft.episodes;
  const perSeed = numbersIn(draft.sc).length * numbersIn(draft.dd).length * draft.arms.length || 1;
  return search === 'adaptive'
    ? draft.episodes * perSeed
    : Math.max(1, Math.round(draft.episodes / perSeed));
}

export function usesModel(draft: SpecDraft): boolean {
  return draft.arms.some(({ agent }) => agent.kind === 'llm');
}

/** Leaves out the fields that the form is hiding. Throws an InputError that names the field. */
export function specOfDraft(draft: SpecDraft): Spec {
  const {
    sweep,
    sweptSteps,
    pilot,
    overlay,
    repeats,
    level,
    bandRatio,
    mode,
    budgetUsd,
    budgetTokens,
    workflow,
    ...always
  } = draft;
  const hasModes = hasBindings(draft.world);
  const names = namesOf(draft.arms);
  const swept = {
    maxSteps: numbersIn(sweptSteps),
    noise: noise.options,
    mutation: mutation.options,
  };
  return parseSpec({
    // A plain copy, in which a blank among its sample values stays a value.
    ...(draft.world === 'workflow' && { workflow: withoutNulls(workflow) }),
    ...withoutBlanks({
      ...always,
      ...(draft.search === 'grid'
        ? { repeats, overlay, pilot: pilot.sc ? pilot : null }
        : { level, bandRatio }),
      ...(usesModel(draft) && { budgetUsd, budgetTokens }),
      ...(hasModes && { mode }),
      ...(sweep && { sweep: { [sweep]: swept[sweep] } }),
      sc: numbersIn(draft.sc),
      dd: numbersIn(draft.dd),
      seed: seedOf(draft.seed),
      arms: draft.arms.map((arm, index) => ({
        ...arm,
        name: names[index],
        mode: hasModes ? arm.mode : '',
        agent: agentOf(arm.agent),
        remedy: remedyOf(arm.remedy),
      })),
    }),
  });
}
