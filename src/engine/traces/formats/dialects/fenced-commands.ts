/** mini-swe-agent's text mode: a reply holds one fenced command, and the next user message is its result. */
import type { JsonObject } from '../../../core/schema/json';
import { textOfContent } from '../values';
import type { Dialect } from './dialect';

const FENCE = /```(?:bash|mswea_bash_command)[ \t]*\n([^]*?)\n```/g;
const RETURN_CODE = /^\s*(?:<exception>[^]*?<\/exception>\s*)?<returncode>(-?\d+)</;

export const fencedCommands: Dialect = {
  title: 'fenced bash commands',
  rewrite({ role, content }, { last, isInUse }): JsonObject[] | null {
    if (role !== 'user' || last?.role !== 'assistant') return null;
    const [, code] = RETURN_CODE.exec(textOfContent(content)) ?? [];
    // Without a return code, the fence might be advice to a person.
    if (code === undefined && !isInUse) return null;
    const [command, ...others] = [...last.text.matchAll(FENCE)].map(([, body]) => body);
    // The agent runs nothing from a reply with several.
    if (command === undefined || others.length > 0) return null;
    return [
      { type: 'tool_use', name: 'bash', input: { command: command.trim() } },
      { role: 'tool', content: content ?? null, is_error: Number(code ?? 0) !== 0 },
    ];
  },
};
