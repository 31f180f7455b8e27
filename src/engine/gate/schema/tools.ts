import type { Declaration } from '../../core/schema/declaration';
import type { JsonObject } from '../../core/schema/json';

/** What the gate knows of a tool. */
export interface ToolTraits {
  writes: boolean;
  declared?: Declaration;
}

export type ToolCall = { tool: string; args: JsonObject };
