/** The AI SDK's UI messages, where one message holds many steps, and one part both a call and its result. */
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, objectOf } from '../../io/loose';

/** Such as `tool-find_orders`. */
const TOOL_TYPE = /^(?:dynamic-tool$|tool-)/;

/** Version 4 of the SDK keeps a tool's part inside `toolInvocation`. */
function current(part: Json): JsonObject {
  const { toolInvocation } = objectOf(part);
  if (!isObject(toolInvocation)) return objectOf(part);
  const { state, args: input = null, result: output = null, ...names } = toolInvocation;
  const stage = state === 'result' ? 'output-available' : 'input-available';
  return { ...names, type: 'dynamic-tool', state: stage, input, output };
}

export function isUiToolPart(part: Json): boolean {
  const { type, state } = current(part);
  return typeof state === 'string' && TOOL_TYPE.test(labelOf(type) ?? '');
}

function callOf(part: JsonObject): JsonObject {
  const { type, toolCallId = null, toolName, input, rawInput = null } = part;
  return {
    type: 'tool-call',
    toolCallId,
    toolName: toolName ?? String(type).replace(TOOL_TYPE, ''),
    input: input ?? rawInput,
  };
}

/** None while the call waits. */
function resultsOf({ toolCallId = null, state, output, errorText, approval }: JsonObject): Json[] {
  const { approved, reason = null } = objectOf(approval);
  const giving = (given: JsonObject): Json[] => [
    { type: 'tool-result', toolCallId, output: given },
  ];
  if (state === 'output-available') return giving({ type: 'json', value: output ?? '' });
  if (state === 'output-error') return giving({ type: 'error-text', value: errorText ?? '' });
  const isDenied = state === 'output-denied' || approved === false;
  return isDenied ? giving({ type: 'execution-denied', reason }) : [];
}

function splitBefore(
  parts: JsonObject[],
  begins: (part: JsonObject, before: JsonObject) => boolean,
): JsonObject[][] {
  const steps: JsonObject[][] = [];
  for (const part of parts) {
    const [step, before] = [steps.at(-1), steps.at(-1)?.at(-1)];
    if (step && before && !begins(part, before)) step.push(part);
    else steps.push([part]);
  }
  return steps;
}

const isAnswered = (part: JsonObject): boolean => isUiToolPart(part) && resultsOf(part).length > 0;

/**
 * The calls of a step were sent together. They came in turn if steps are not marked, or if the model
 * spoke after a result within one, as it does when the provider runs the tools.
 */
function turnsOf(step: JsonObject[]): JsonObject[][] {
  const firstResult = step.findIndex(isAnswered);
  const spokeLater = step.findLastIndex(({ type }) => type === 'text') > firstResult;
  const isTogether = step[0]?.type === 'step-start' && !spokeLater;
  return isTogether ? [step] : splitBefore(step, (_, before) => isAnswered(before));
}

/** The parts of an assistant's UI message, as the SDK's model messages. */
export function modelMessagesOf(parts: Json[]): JsonObject[] {
  return splitBefore(parts.map(current), ({ type }) => type === 'step-start')
    .flatMap(turnsOf)
    .map((turn) => ({
      role: 'assistant',
      content: [
        ...turn.map((part) => (isUiToolPart(part) ? callOf(part) : part)),
        ...turn.filter(isUiToolPart).flatMap(resultsOf),
      ],
    }));
}
