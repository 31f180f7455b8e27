/** A version 2 workflow as a world: a user asks in sentences, under rules, and may change requests and records on the way. */
import { tacticsOf } from '..';
import { perObject } from '../../../../../core/memo';
import { bindingsOf, toolNamed, writes, type Workflow } from '../../../schema/workflow';
import type { WorldKind } from '../../kind';
import { wiringOf } from '../wiring';
import { idsOf, readCall } from './calls';
import { complete, readOfGiven } from './spelling';
import { DialogueWorld } from './world';

/** A tool that returns a record also returns those that are listed inside it. */
const withNestedReturns = perObject((workflow: Workflow): Workflow => {
  const tools = workflow.tools.map((tool) => {
    const returns = new Set(tool.returns);
    for (const parent of returns)
      for (const { name, within, belongsTo } of workflow.entities)
        if (within && belongsTo.includes(parent)) returns.add(name);
    return { ...tool, returns: [...returns] };
  });
  return { ...workflow, tools };
});

export function dialogueKind(given: Workflow): WorldKind {
  const workflow = withNestedReturns(given);
  const tactics = tacticsOf(workflow);
  return {
    version: 1,
    create: (task) => new DialogueWorld(workflow, task),
    tactics: {
      decide: (belief, past, random) =>
        readOfGiven(workflow, belief) ??
        complete(workflow, tactics.decide(belief, past, random), belief),
    },
    wiring: {
      ...wiringOf(workflow),
      tactics,
      complete: (action, known) => complete(workflow, action, known),
      writeOf({ verb, args }) {
        const tool = toolNamed(workflow, verb);
        const call = tool && writes(tool) && readCall(workflow, tool, `${verb}(${args.join()})`);
        if (!call || typeof call === 'string') return undefined;
        const ids = bindingsOf(call.tool).map(({ arg, isList }) => [
          arg,
          isList ? idsOf(call, arg) : idsOf(call, arg)[0],
        ]);
        return { tool: verb, args: Object.fromEntries(ids) };
      },
    },
  };
}
