import type { Declaration } from '../../core/schema/declaration';
import type { JsonObject } from '../../core/schema/json';

/** What the gate knows of a tool. */
export interface ToolTraits {
  writes: boolean;
  declared?: Declaration;
  /** The JSON Schema of its arguments. */
  parameters?: JsonObject;
}

export type ToolCall = { tool: string; args: JsonObject };
