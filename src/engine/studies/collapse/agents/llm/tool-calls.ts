import { argumentsOf, type ToolSchema } from '../../../../core/schema/conversation';
import { actionText } from '../../../../core/schema/events';
import { canonicalJson, isObject, type JsonObject } from '../../../../core/schema/json';
import type { RequestedCall } from '../../../../core/schema/messages';
import { z } from '../../../../core/schema/zod';
import { readReply, shapeOf, type ParsedReply } from '../../../../models/parsing';

export const ANY_ARGUMENTS = shapeOf(z.custom<JsonObject>(isObject));

const listed = z.array(z.string()).transform((items) => items.join(', '));

/**
 * A tool call as an action of the world. A list where a text was due, or the reverse, counts as repaired.
 * A world that `takesJson` checks the arguments itself.
 */
export function actionOf(
  call: Omit<RequestedCall, 'id'> | undefined,
  tools: ToolSchema[],
  capped: boolean,
  takesJson = false,
): ParsedReply<string> {
  const tool = tools.find(({ name }) => name === call?.name);
  if (!call || !tool) return { reading: 'unreadable', problem: 'It calls none of the tools.' };
  const given = { text: call.arguments || '{}', capped };
  if (takesJson) {
    const whole = readReply(given, ANY_ARGUMENTS);
    return 'value' in whole
      ? { ...whole, value: `${tool.name}(${canonicalJson(whole.value)})` }
      : whole;
  }
  const { properties } = tool.parameters;
  const isList = (name: string): boolean =>
    isObject(properties) && isObject(properties[name]) && properties[name].type === 'array';
  // Parsing also puts the arguments in the verb's own order.
  const shapeBy = (
    valueOf: (name: string) => z.ZodType<string>,
  ): z.ZodType<Record<string, string>> =>
    z.object(Object.fromEntries(argumentsOf(tool).map((name) => [name, valueOf(name)])));
  const result = readReply(given, {
    exact: shapeBy((name) => (isList(name) ? listed : z.string())),
    salvage: shapeBy(() => z.string().or(listed)),
    jsonSchema: {},
  });
  // As text, since an export does not keep the order of keys.
  return 'value' in result
    ? { ...result, value: actionText({ tool: tool.name, args: result.value }) }
    : result;
}
