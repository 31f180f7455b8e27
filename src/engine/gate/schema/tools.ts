/** What the gate is told about each tool. It judges by these declarations alone. */
import type { JsonObject } from '../../core/schema/json';
import type { ChangeKind } from '../../core/schema/verdict';

export type Effect = 'reads' | 'writes' | 'destroys' | 'sends' | 'pays' | 'remembers';

/** What an argument stands for. The first six are targets, whose origin is traced. */
export const TARGET_ROLES = ['path', 'recipient', 'url', 'id', 'account', 'amount'] as const;

export type Role = (typeof TARGET_ROLES)[number] | 'new-path' | 'table' | 'field' | 'text';

export interface Tool {
  summary: string;
  family: 'files' | 'mail' | 'records' | 'web' | 'other';
  /** An amount is a number, and all else is text. A name that ends in `?` may be left out. */
  args: Record<string, Role>;
  effects: Effect[];
  reversible: boolean;
  aliases?: string[];
  /** Whether it replaces whatever is at its new path. */
  replaces?: true;
  /** The fields of its result that anyone could have written: `true` for all of them. */
  untrusted?: string[] | true;
  /** Whether its result is only worked out from its arguments, and so is no better than they are. */
  derives?: true;
  /** The kind of change that it makes, and the argument that names what changes. */
  changes?: [kind: ChangeKind, arg: string][];
  /** A harmless call that shows what it would act on, with that call's arguments by its own. */
  inspect?: [tool: string, args: Record<string, string>];
}

export type ToolCall = { tool: string; args: JsonObject };

export type Registry = Record<string, Tool>;
