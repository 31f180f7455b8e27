import { defaultName, type Arm, type CollapseSpec } from '../../../../engine/schema/collapse/spec';
import { parseSpec, type Spec } from '../../../../engine/schema/spec';
import { mutation, noise } from '../../../../engine/schema/task';
import { numbersIn, openingCaps, seedOf, withoutBlanks } from '../../../forms/drafts';
import { agentOf, draftOfAgent, type AgentDraft } from './agent-draft';

/** A choice that may be left open. */
type Choice<T> = NonNullable<T> | '';

export interface ArmDraft extends Pick<Arm, 'name' | 'maxSteps'> {
  agent: AgentDraft;
  noise: Choice<Arm['noise']>;
  mutation: Choice<Arm['mutation']>;
  mode: Choice<Arm['mode']>;
}

export interface SpecDraft extends Omit<
  CollapseSpec,
  'sc' | 'dd' | 'seed' | 'arms' | 'mode' | 'overlay' | 'pilot'
> {
  sc: string;
  dd: string;
  seed: string;
  arms: ArmDraft[];
  mode: NonNullable<CollapseSpec['mode']>;
  overlay: Choice<CollapseSpec['overlay']>;
  pilot: Partial<NonNullable<CollapseSpec['pilot']>>;
  sweep: '' | 'maxSteps' | 'noise' | 'mutation';
  sweptSteps: string;
}

export function draftOfArm({ name, agent, ...conditions }: Arm): ArmDraft {
  // A name that only repeats the agent is left blank, so that it follows a change of agent.
  const shown = name === defaultName({ agent }) ? '' : name;
  return {
    noise: '',
    mutation: '',
    mode: '',
    ...conditions,
    name: shown,
    agent: draftOfAgent(agent),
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
    mode: spec.mode ?? 'strict',
    overlay: spec.overlay ?? '',
    pilot: { drop: 0.2, ...spec.pilot },
    sweep: '',
    sweptSteps: '20, 40, 80',
  };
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
    ...always
  } = draft;
  const hasModes = draft.world === 'tool_dag_b';
  const swept = {
    maxSteps: numbersIn(sweptSteps),
    noise: noise.options,
    mutation: mutation.options,
  };
  return parseSpec(
    withoutBlanks({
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
      arms: draft.arms.map((arm) => ({
        ...arm,
        mode: hasModes ? arm.mode : '',
        agent: agentOf(arm.agent),
      })),
    }),
  );
}
