/** A list of tools, as people have them to hand. */
import type { ToolSchema } from '../core/schema/conversation';
import { InputError } from '../core/schema/errors';
import { isObject, type Json } from '../core/schema/json';
import { counted } from '../core/schema/words';
import { labelOf, objectOf } from '../io/loose';
import { parseYaml } from '../io/yaml';
import { toolsOf } from './formats/values';
import { operationsOf } from './openapi';

const MAX_CHARACTERS = 2_000_000;

function schemasIn(given: Json): ToolSchema[] {
  if (!isObject(given)) return toolsOf(given);
  if (given.openapi ?? given.swagger) return operationsOf(given);
  if (given.jsonrpc && given.error)
    throw new InputError(
      `tools: The server answered with an error, and no tools: ${labelOf(objectOf(given.error).message) ?? 'it gave no reason'}`,
    );
  // MCP answers under `result`. Sent as an event, that follows `data:`, which reads as YAML.
  const inner = given.name ? undefined : [given.result, given.data].find(isObject);
  return inner ? schemasIn(inner) : toolsOf(given.tools ?? [given]);
}

/** Schemas as OpenAI, Anthropic or MCP write them, MCP's answer to `tools/list`, OpenAPI, or the text of any. */
export async function readToolList(given: unknown): Promise<ToolSchema[]> {
  const text = typeof given === 'string' ? given : JSON.stringify(given ?? null);
  if (text.length > MAX_CHARACTERS)
    throw new InputError(`tools: They may have at most ${counted(MAX_CHARACTERS, 'character')}.`);
  const schemas = schemasIn(await parseYaml(text));
  if (schemas.length === 0)
    throw new InputError(
      'tools: Expected a list of tool schemas, each with a name, or an OpenAPI document with operations.',
    );
  return schemas;
}
