/** What the spans, runs and observations of every tracer come down to. */
import type { CallMessage, ToolSchema } from '../../core/schema/conversation';
import type { Loose } from '../../io/loose';
import type { Link } from './response-chains';
import type { Usage } from './usage';

/** One call of a model. */
export interface Exchange extends Link {
  system: Loose;
  model: string | null;
  tools: ToolSchema[];
  usage: Usage;
  /** Whether some of its messages may be missing. */
  isPartial?: boolean;
}

/** One run of a tool. */
export interface Execution {
  id: string | null;
  call: CallMessage;
}

export interface Step {
  trace: string;
  id: string;
  parent: string | null;
  name: string;
  /** In a unit of the file's own. */
  start: number;
  exchange: Exchange | null;
  execution: Execution | null;
  /** The tool that it ran, even if it has neither the arguments nor the result. */
  tool?: string | null;
}
