import type { Message } from '../../../core/schema/conversation';
import type { JsonObject } from '../../../core/schema/json';

/** A way of writing single messages, which any list of messages may use. */
export interface Dialect {
  title: string;
  /** The message as OpenAI or Anthropic would write it. Null for one that is not of this dialect. */
  rewrite(message: JsonObject, context: DialectContext): JsonObject[] | null;
}

export interface DialectContext {
  last?: Message;
  /** Whether the conversation is already known to use this dialect. */
  isInUse: boolean;
}
