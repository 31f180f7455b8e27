/** The types of `faultline/gate`. The build ships this file as it is, so it imports nothing. */

export type Decision = 'allow' | 'ask' | 'deny';

/** A precondition of a tool. `when` and `require` are CEL expressions. */
export interface Rule {
  id: string;
  /** A tool's name, a list of them, or `*` for every tool that writes. */
  tool: string | readonly string[];
  when?: string;
  require: string;
  /** What the agent is told when it breaks the rule. */
  message: string;
  /** The sentence of the policy that it stands for. */
  source?: string;
}

/** `format` is "faultline-rules" and `version` is 1. Their types are wide, so that imported JSON fits. */
export interface RulesFile {
  format: string;
  version: number;
  title?: string;
  now?: string;
  rules: readonly Rule[];
}

export interface GateOptions {
  /** A rules file, as an object or as YAML or JSON text, or only its list of rules. */
  rules?: RulesFile | readonly Rule[] | string;
  /** A list as OpenAI, Anthropic or MCP declare them, MCP's `{tools}`, or the AI SDK's tools by name. */
  tools?: readonly object[] | { tools: readonly object[] } | Readonly<Record<string, object>>;
  /** By tool, whether it writes. This overrides what its declaration and name suggest. */
  writes?: Readonly<Record<string, boolean>>;
  /** Allows every call, and gives the real decision as `shadow`. */
  shadow?: boolean;
  /** The time that rules see. By default it is the clock's, whatever the rules file says. */
  now?: Date | string | (() => Date);
}

/** OpenAI's messages or Responses items, Anthropic's messages, or the AI SDK's model or UI messages. */
export type Messages = readonly object[];

/** The messages, alone or with the system prompt that is sent beside them. */
export type Conversation =
  | Messages
  | { system?: unknown; messages: Messages }
  | { instructions?: unknown; input: Messages | string };

export interface ProposedCall {
  name: string;
  /** An object, or JSON text. */
  arguments: unknown;
  /** The call's id in the messages. It tells apart equal calls of one turn. */
  id?: string;
}

export interface Verdict {
  decision: Decision;
  /** One sentence for each objection, written for the agent. */
  reasons: string[];
  /** The ids of the rules that the call breaks. */
  broken: string[];
  /** The ids of the rules that need something that the agent has not seen. */
  unchecked: string[];
  /** Only in shadow mode: what the decision would have been. */
  shadow?: Decision;
}

export interface Gate {
  /** Rejects if rules that were given as YAML are wrong, as every check then does. */
  readonly ready: Promise<void>;
  /**
   * Judges a call by what came before it. The messages may end before the turn that holds the call, or
   * with it. Rejects if they or the call cannot be read, in shadow mode too.
   */
  check(conversation: Conversation, call: ProposedCall): Promise<Verdict>;
}

/** Throws if an option is wrong. One gate can serve any number of conversations at once. */
export type CreateGate = (options?: GateOptions) => Gate;
