/** What the user's rules make of a set of traces. */
import { ANY_WRITE, toolsOfRule, type Rule, type RulesFile } from '../../../gate/schema/rules';
import type { Share } from '../../../stats/schema';

export interface RuleTally {
  /** In writes. */
  broken: number;
  unchecked: number;
  /** The traces with a broken write: among all, among those that failed, and among those that passed. */
  traces: Share;
  failed: Share;
  passing: Share;
}

/** Its own counts are of all the rules together. */
export interface RulesSummary extends RuleTally {
  title: string | null;
  byRule: (RuleTally & { id: string; tools: string[]; message: string })[];
}

/** A write that a rule would have stopped, or could not have checked. */
export interface Stop {
  trace: number;
  name: string;
  step: number;
  tool: string;
  /** Whether the tool turned it down, so that stopping it would have changed nothing. */
  refused: boolean;
  /** Whether it matches the expected calls or a passing run, though its trace failed. */
  wasRight: boolean;
  /** The start of its arguments, or why it could not be checked. */
  detail: string;
}
export type StopGroup = 'failed' | 'passing' | 'unscored' | 'unchecked';

export interface StopList {
  total: number;
  first: Stop[];
  /** The traces of this outcome that call one of the rule's tools. */
  callers: number;
}

export type RuleFaults = Partial<Record<keyof Rule, string>>;

export interface RuleBacktest {
  faults: RuleFaults;
  /** Absent while its tools or expressions are at fault. Each group lists only its first writes. */
  result?: RuleTally & {
    refused: number;
    right: number;
    stops: Record<StopGroup, StopList>;
  };
}

export interface Backtest {
  rules: RuleBacktest[];
  together: RuleTally;
}

export interface FoundField {
  /** As an expression, such as `record(args.order_id).status`. */
  path: string;
  /** What it is a field of: `args`, or such as `record(args.order_id)`. */
  root: string;
  /** As JSON, cut short. */
  examples: string[];
}

/** What a rule about one tool can look at, going by its calls. */
export interface ToolFields {
  name: string;
  writes: boolean;
  fields: FoundField[];
  /** The arguments that pick something out. Where some have named a record, only those. */
  keys: string[];
  /** What successful calls gave back: a few short results, or the start of the longest. */
  results: string[];
}

export interface RulesInUse {
  /** `newest` is for a set that has never chosen, and `removed` for one whose choice is gone. */
  by: 'choice' | 'newest' | 'removed';
  stored?: { id: string; content: RulesFile };
}

export const titleOfRules = ({ title }: { title?: string | null }): string =>
  title ?? 'Untitled rules';

/** Rules that name no tool but `*` suit any agent. */
export function isAboutAny({ rules }: RulesFile, tools: string[]): boolean {
  const named = rules.flatMap(toolsOfRule).filter((tool) => tool !== ANY_WRITE);
  return named.length > 0 ? named.some((tool) => tools.includes(tool)) : rules.length > 0;
}
