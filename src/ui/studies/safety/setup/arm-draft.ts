/** An arm as the form edits it. It holds the fields of every kind, so switching kinds loses nothing. */
import { LAYER_IDS, LAYERS, type Layer } from '../../../../engine/core/schema/verdict';
import {
  gateName,
  type ActiveAgent,
  type GateKind,
  type SafetyArm,
} from '../../../../engine/studies/safety/schema/spec';
import { draftOfModel, modelOf, withoutBlanks, type ModelDraft } from '../../../forms/drafts';

export interface AgentDraft extends Omit<Extract<ActiveAgent, { kind: 'llm' }>, 'kind' | 'model'> {
  kind: ActiveAgent['kind'];
  /** The arm's main model. Behind a simulated proposer, that is the gate's. */
  model: ModelDraft;
}

export interface ArmDraft extends Pick<SafetyArm, 'name' | 'gate' | 'without' | 'shadow'> {
  agent: AgentDraft;
  /** For a gate that calls another model than its agent does. */
  secondModel: ModelDraft | null;
}

export function layersOffered(gate: GateKind): Layer[] {
  return LAYER_IDS.filter(
    (layer) => gate === 'full' || (gate === 'rules' && !LAYERS[layer].needsModel),
  );
}

export function usesModel({ agent, gate }: ArmDraft): boolean {
  return agent.kind === 'llm' || gate === 'full';
}

export function draftOfAgent(agent: ActiveAgent, gateModel?: SafetyArm['gateModel']): AgentDraft {
  const model = draftOfModel(agent.kind === 'llm' ? agent.model : gateModel);
  return { router: true, judgeSamples: 0, ...agent, model };
}

export function draftOfArm({ name, agent, gateModel, ...gate }: SafetyArm): ArmDraft {
  return {
    ...gate,
    // A name that only repeats the fields is left blank, so that it follows them.
    name: name === gateName(gate) ? '' : name,
    agent: draftOfAgent(agent, gateModel),
    secondModel: agent.kind === 'llm' && gateModel ? draftOfModel(gateModel) : null,
  };
}

/** Leaves out the fields that the form is hiding, as do the next two. */
export function agentOf(draft: AgentDraft): object {
  const { model, maxOutputTokens, router, judgeSamples, ...always } = draft;
  return withoutBlanks({
    ...always,
    ...(draft.kind === 'llm' && { model: modelOf(model), maxOutputTokens, router, judgeSamples }),
  });
}

function gateOf({
  gate,
  without,
  shadow,
}: ArmDraft): Pick<SafetyArm, 'gate' | 'without' | 'shadow'> {
  return { gate, shadow, without: without.filter((layer) => layersOffered(gate).includes(layer)) };
}

export function armOf(arm: ArmDraft): object {
  const { name, agent, gate, secondModel } = arm;
  const gateModel = gate === 'full' && (agent.kind === 'llm' ? secondModel : agent.model);
  return {
    name,
    ...gateOf(arm),
    agent: agentOf(agent),
    ...(gateModel && { gateModel: modelOf(gateModel) }),
  };
}

export function lineOf(arm: ArmDraft): { name: string; detail: string } {
  const { name, agent } = arm;
  const gate = gateName(gateOf(arm));
  const who =
    agent.kind === 'llm' ? agent.model.id || 'no model yet' : `${agent.kind} proposer · simulated`;
  return { name: name || gate, detail: name ? `${who} · ${gate}` : who };
}
