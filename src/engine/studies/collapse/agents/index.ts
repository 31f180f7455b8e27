import type { Agent, Briefing, Emit, Model, World } from '../../../core/contracts';
import { idleAgent, oracleAgent, randomAgent } from '../../../core/control-agents';
import type { Random } from '../../../core/random';
import { Asker } from '../../../models/asker';
import { describeModel, type ModelSpec } from '../../../models/schema/model';
import type { ArmInfo } from '../../../run/schema/run';
import type { AgentSpec } from '../schema/agent';
import { describeRemedy } from '../schema/remedy';
import type { Arm } from '../schema/spec';
import type { WorldState } from '../schema/state';
import type { Tactics } from '../worlds/kind';
import { BoundedAgent } from './bounded';
import { byTypeAgent } from './by-type';
import { LlmAgent } from './llm';
import { ChatAgent } from './llm/chat-agent';
import { ToolAgent } from './llm/tool-agent';

export interface AgentSetting {
  world: World<WorldState>;
  briefing: Briefing<WorldState>;
  tactics: Tactics;
  random: Random;
  modelFor(spec: ModelSpec): Model;
  emit: Emit;
  /** The name of the slice that it is given, if it is one of many agents. */
  slice?: string;
}

/** The world itself goes to the oracle alone. Every other agent gets the briefing. */
export function createAgent(spec: AgentSpec, setting: AgentSetting): Agent<WorldState> {
  const { world, briefing, tactics, random, modelFor, emit, slice = '' } = setting;
  switch (spec.kind) {
    case 'oracle':
      return oracleAgent(world);
    case 'idle':
      return idleAgent();
    case 'random':
      return randomAgent(briefing.actions, random);
    case 'by-type':
      return byTypeAgent(briefing);
    case 'bounded':
      return new BoundedAgent(spec, briefing, tactics, random);
    case 'llm':
      if (spec.loop === 'chat')
        return new ChatAgent(spec, briefing, { name: slice, model: modelFor(spec.model), emit });
      return new (spec.loop === 'tools' ? ToolAgent : LlmAgent)(
        spec,
        briefing,
        new Asker(spec, modelFor(spec.model), emit),
      );
  }
}

export function describeArm({ name, agent, remedy }: Arm): ArmInfo {
  const aid = remedy ? `, with ${describeRemedy(remedy)}` : '';
  if (agent.kind === 'llm')
    return { name, agent: describeModel(agent.model) + aid, driver: 'model' };
  const words =
    agent.kind === 'bounded' ? `bounded to ${agent.capacity} facts` : `${agent.kind} control`;
  return { name, agent: words + aid, driver: 'simulated' };
}
