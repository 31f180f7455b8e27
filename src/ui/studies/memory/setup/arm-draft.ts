/** An arm as the form edits it. It holds the fields of every kind, so switching kinds loses nothing. */
import {
  defaultName,
  memoryChoice,
  SCENARIOS,
  type MemoryArm,
  type MemoryChoice,
  type MemoryKind,
  type PolicyChoice,
  type Scenario,
  type ScienceAgent,
} from '../../../../engine/studies/memory/schema/arm';
import { draftOfModel, modelOf, withoutBlanks, type ModelDraft } from '../../../forms/drafts';
import { AGENTS, MEMORIES } from '../wording';

export interface AgentDraft {
  kind: ScienceAgent['kind'];
  driver: 'simulated' | 'model';
  model: ModelDraft;
  policy: PolicyChoice | '';
  modelPriors?: boolean;
  seesAnswer?: boolean;
  priorStrength?: number;
  maxOutputTokens?: number;
}

type FieldsOf<Kind extends MemoryKind> = Omit<Extract<MemoryChoice, { kind: Kind }>, 'kind'>;
type AllFields = FieldsOf<'consolidation'> &
  FieldsOf<'playbook'> &
  FieldsOf<'hierarchical'> &
  FieldsOf<'ace'>;
export type MemoryDraft = AllFields & { kind: MemoryKind; startFrom: string };

export interface ArmDraft {
  name: string;
  agent: AgentDraft;
  memory: MemoryDraft;
  scenario: Scenario | '';
  learnsInTarget: boolean;
}

export function isBayesian({ kind }: AgentDraft): boolean {
  return kind === 'actor' || kind === 'simple-world-model';
}

export function isControl({ kind }: AgentDraft): boolean {
  return kind === 'oracle' || kind === 'idle';
}

export function usesModel(agent: AgentDraft): boolean {
  return agent.kind === 'ace' || (agent.driver === 'model' && !isControl(agent));
}

export function draftOfAgent(agent: ScienceAgent): AgentDraft {
  const model = 'model' in agent ? agent.model : undefined;
  const driver = model ? 'model' : 'simulated';
  return { policy: '', priorStrength: 0.1, ...agent, driver, model: draftOfModel(model) };
}

export function draftOfArm({ name, ...arm }: MemoryArm): ArmDraft {
  const defaults = Object.keys(MEMORIES).map((kind) => memoryChoice.parse({ kind }));
  return {
    // A name that only repeats the fields is left blank, so that it follows them.
    name: name === defaultName(arm) ? '' : name,
    agent: draftOfAgent(arm.agent),
    memory: Object.assign({ startFrom: '' }, ...defaults, arm.memory),
    scenario: arm.scenario ?? '',
    learnsInTarget: arm.learnsInTarget ?? false,
  };
}

/** Leaves out the fields that the form is hiding, as do the next two. */
export function agentOf(draft: AgentDraft, hasScenario: boolean): object {
  const { kind, model, policy, modelPriors, seesAnswer, priorStrength, maxOutputTokens } = draft;
  return withoutBlanks({
    kind,
    ...(usesModel(draft) && { model: modelOf(model), maxOutputTokens }),
    ...(isBayesian(draft) && !hasScenario && { policy }),
    ...(kind === 'actor' && usesModel(draft) && { modelPriors }),
    ...(isBayesian(draft) && usesModel(draft) && { seesAnswer }),
    ...(kind === 'simple-world-model' && { priorStrength }),
  });
}

function memoryOf(draft: MemoryDraft): object {
  const schema = memoryChoice.options.find(({ shape }) => shape.kind.value === draft.kind);
  return Object.fromEntries(
    Object.entries(draft).filter(([name]) => schema && name in schema.shape),
  );
}

export function armOf(arm: ArmDraft, hasTransfer: boolean): object {
  const { name, agent, memory, scenario, learnsInTarget } = arm;
  const scripted = isBayesian(agent) && !hasTransfer ? scenario : '';
  const fields = { agent: agentOf(agent, scripted !== ''), memory: memoryOf(memory) };
  return { name, ...fields, scenario: scripted, ...(hasTransfer && { learnsInTarget }) };
}

export function lineOf(arm: ArmDraft): { name: string; detail: string } {
  const { agent, memory } = arm;
  const scenario = (isBayesian(agent) && arm.scenario) || undefined;
  const named = {
    agent: { kind: agent.kind },
    memory: memoryOf(memory),
    scenario,
    learnsInTarget: arm.learnsInTarget,
  };
  const detail = [
    AGENTS[agent.kind].title,
    usesModel(agent) ? agent.model.id || 'no model yet' : !isControl(agent) && 'simulated',
    arm.name && memory.kind !== 'none' && `${memory.kind} memory`,
    arm.name && scenario && SCENARIOS[scenario].title,
  ];
  return {
    name: arm.name || defaultName(named as Parameters<typeof defaultName>[0]),
    detail: detail.filter(Boolean).join(' · '),
  };
}
