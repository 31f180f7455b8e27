/** A decision test as its form edits it. */
import type { Json } from '../../../../engine/core/schema/json';
import type { RulesFile } from '../../../../engine/gate/schema/rules';
import { modelsOf } from '../../../../engine/models/schema/endpoints';
import type {
  DecisionsArm,
  DecisionsSpec,
} from '../../../../engine/studies/audit/decisions/schema/spec';
import { defaultName } from '../../../../engine/studies/audit/decisions/schema/spec';
import { parseSpec, type Spec, type SpecInput } from '../../../../engine/studies/schema/spec';
import { lab } from '../../../../workers/client';
import {
  draftOfModel,
  modelOf,
  openingCaps,
  withoutBlanks,
  type ModelDraft,
} from '../../../forms/drafts';

const FIRST_LIMIT = 200;

export interface ArmDraft {
  name: string;
  agent: { model: ModelDraft; maxOutputTokens?: number };
  prompt: string;
  playbook: string;
  rules: string | RulesFile;
}

export interface SpecDraft extends Omit<DecisionsSpec, 'arms' | 'tools'> {
  arms: ArmDraft[];
  /** Apart, and as text, since a schema's empty objects are not blanks. */
  tools: string;
}

/** Two arms, each on the model that the presets name, for the user to change. */
export async function specFor(traces: string): Promise<SpecInput> {
  const [model] = (await lab.presets()).flatMap(({ spec }) => modelsOf(parseSpec(spec)));
  if (!model) throw new Error('No preset names a model.');
  return {
    study: 'decisions',
    traces,
    limit: FIRST_LIMIT,
    arms: [{ agent: { model } }, { agent: { model } }],
  };
}

function draftOfArm(arm: DecisionsArm): ArmDraft {
  const { name, agent, prompt = '', playbook = '', rules = '' } = arm;
  return {
    // A name that only repeats the fields is left blank, so that it follows them.
    name: name.replace(/, arm \d+$/, '') === defaultName(arm) ? '' : name,
    agent: { ...agent, model: draftOfModel(agent.model) },
    prompt,
    playbook,
    rules,
  };
}

export function draftOfSpec(spec: DecisionsSpec): SpecDraft {
  const tools = spec.tools === undefined ? '' : JSON.stringify(spec.tools);
  return { ...spec, ...openingCaps(spec), tools, arms: spec.arms.map(draftOfArm) };
}

export function specOfDraft({ tools, arms, ...rest }: SpecDraft): Spec {
  return parseSpec({
    ...withoutBlanks({
      ...rest,
      arms: arms.map((arm) => ({
        ...arm,
        agent: { ...arm.agent, model: modelOf(arm.agent.model) },
      })),
    }),
    ...(tools && { tools: JSON.parse(tools) as Json }),
  });
}
