/** Arguments, content, tool declarations and scores, in the many shapes that logs give them. */
import type { ToolSchema } from '../../core/schema/conversation';
import { declaration } from '../../core/schema/declaration';
import { InputError } from '../../core/schema/errors';
import { isObject, nestsDeeperThan, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, type Loose } from '../../io/loose';
import { parsePythonJson } from '../../io/python-json';

/** Leaves room for the levels that an export wraps around a value. */
const MAX_DEPTH = 48;

/** Undoes any number of JSON encodings. Text that is not JSON stays as it is. */
export function decoded(value: Loose): Loose {
  if (typeof value !== 'string' || !/^\s*["[{]/.test(value)) return value;
  try {
    const inner = parsePythonJson(value);
    return nestsDeeperThan(MAX_DEPTH, inner) ? value : decoded(inner);
  } catch {
    return value;
  }
}

const STRING_OR_JOINT = /"[^"\\]*(?:\\.[^"\\]*)*"|\}\s*\{/g;

/** Some proxies run the arguments of several calls together, as `{…}{…}`. They become a list. */
function separated(args: Json): Json {
  if (typeof args !== 'string' || !/^\s*\{/.test(args)) return args;
  const items = args.replace(STRING_OR_JOINT, (found) => (found.startsWith('"') ? found : '},{'));
  const list = decoded(`[${items}]`);
  return Array.isArray(list) && list.length > 1 ? list : args;
}

/** Arguments that are no object, such as a model's broken JSON, are kept whole as `input`. */
export function argumentsOf(value: Loose): JsonObject {
  const args = separated(decoded(value) ?? '');
  if (nestsDeeperThan(MAX_DEPTH, args)) return { input: JSON.stringify(args) };
  if (isObject(args)) return args;
  return args === '' ? {} : { input: args };
}

const TEXT_TYPES: Loose[] = ['text', 'input_text', 'output_text', 'refusal'];
/** A block of type `image_url` is shown as "[image]". */
const MEDIA = /^(?:input_)?(image|audio|video|document|file|blob|uri)(?:_url)?$/;
const REASONING = /reasoning|thinking/;
const NAMING = /^(?:id|name|path)$|_id$|Id$/;

/** A block of any other type is text too if that is all that it holds, as `{type: "tool_output", text}` is. */
function isText(block: JsonObject): boolean {
  const { type = 'text', text } = block;
  return (
    TEXT_TYPES.includes(type) ||
    (typeof text === 'string' && !REASONING.test(String(type)) && Object.keys(block).length === 2)
  );
}

/** What a block of content says. Null for any other block, such as reasoning or a tool call. */
export function textOfBlock(block: Json): string | null {
  if (!isObject(block)) return typeof block === 'string' ? block : null;
  if (isText(block)) {
    const text = block.text ?? (block.type ? (block.content ?? block.refusal) : null);
    return typeof text === 'string' ? text : null;
  }
  const [, medium] = MEDIA.exec(labelOf(block.type) ?? '') ?? [];
  return medium ? `[${medium}]` : null;
}

/** `{"type": "file", "name": "a.txt"}` is a thing that a tool lists. An attachment has no id or name. */
function isBlock(item: Json): boolean {
  if (!isObject(item) || !item.type) return false;
  return TEXT_TYPES.includes(item.type) || !Object.keys(item).some((key) => NAMING.test(key));
}

/** Text, blocks of text or data, as the agent saw it. */
export function textOfContent(content: Loose): string {
  if (typeof content === 'string') return content;
  if (content === null || content === undefined) return '';
  // An MCP result wraps its blocks.
  const blocks = listOf(isObject(content) && !('id' in content) ? content.content : content);
  const texts = blocks.map((block) => (isBlock(block) ? textOfBlock(block) : null));
  return texts.length > 0 && !texts.includes(null) ? texts.join('\n') : JSON.stringify(content);
}

/** From OpenAI's, Anthropic's, MCP's or Inspect's declarations. */
export function toolsOf(declared: Loose): ToolSchema[] {
  return listOf(decoded(declared)).flatMap((entry) => {
    const outer = objectOf(decoded(entry));
    if (outer.type === 'namespace') return toolsOf(outer.tools);
    const tool = [outer.function, outer.custom].find(isObject) ?? outer;
    const name = labelOf(tool.name);
    if (!name) return [];
    const schema = objectOf(decoded(tool.parameters ?? tool.input_schema ?? tool.inputSchema));
    const { readOnlyHint, faultline } = objectOf(tool.annotations ?? outer.annotations);
    const declared = declaration.safeParse(faultline).data;
    if (faultline && !declared)
      throw new InputError(
        `The tool ${name} has annotations.faultline without valid effects and roles.`,
      );
    return {
      name,
      description: typeof tool.description === 'string' ? tool.description : '',
      parameters: nestsDeeperThan(MAX_DEPTH, schema) ? {} : schema,
      ...(typeof readOnlyHint === 'boolean' && { readOnly: readOnlyHint }),
      ...(declared && { declared }),
    };
  });
}

const WORDS = new Map([
  ['true', true],
  ['false', false],
]);

/** A full score is a success, and any lower one a failure. Null for what is no score. */
export function successOf(score: Loose): boolean | null {
  if (typeof score === 'boolean') return score;
  if (typeof score === 'string' && score.trim())
    return successOf(WORDS.get(score.toLowerCase()) ?? Number(score));
  return typeof score === 'number' && score <= 1 ? score > 1 - 1e-6 : null;
}
