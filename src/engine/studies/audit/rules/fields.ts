/** The fields that a rule can look at, as found in the calls of each tool. It never reads an outcome. */
import { greatest } from 'd3';
import { entryOf } from '../../../core/maps';
import type { CallMessage } from '../../../core/schema/conversation';
import { isObject, type Json, type JsonObject } from '../../../core/schema/json';
import { isIdentifier } from '../../../gate/bindings';
import { Knowledge } from '../../../gate/knowledge';
import {
  callsOf,
  writingTools,
  type Trace,
  type TraceSetContent,
} from '../../../traces/schema/trace';
import type { ToolFields } from '../schema/rules';
import { traitsIn } from '../trace';

const CALLS_SURVEYED = 40;
const MOST_FIELDS = 150;
const DEEPEST = 3;
const EXAMPLES = 4;
const LONGEST_EXAMPLE = 60;
const LONGEST_RESULT = 900;
/** As in `record(record(args.order_id).user_id)`. */
const MOST_HOPS = 2;
const PLAIN_NAME = /^(?!(?:in|true|false|null)$)[A-Za-z_]\w*$/;

export const cutShort = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest).replace(/[\ud800-\udbff]$/, '')}…` : text;

const pathTo = (path: string, key: string): string =>
  PLAIN_NAME.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;

/** Its keys differ from call to call, so they are no fields. */
const isKeyedById = (value: JsonObject): boolean =>
  Object.keys(value).every((key) => /\d/.test(key) && isIdentifier('', key));

class ToolSurvey {
  calls = 0;
  private readonly results = new Set<string>();
  /** By what they are fields of, so that a record's fields stay together. */
  private readonly examples = new Map<string, Map<string, Set<string>>>();
  private readonly identifiers = new Set<string>();

  add({ args, result, failed }: CallMessage, knowledge: Knowledge): void {
    this.calls++;
    if (!failed && result) this.results.add(result);
    for (const [key, value] of Object.entries(args))
      if ((typeof value === 'string' || typeof value === 'number') && isIdentifier(key, value))
        this.identifiers.add(pathTo('args', key));

    const roots = [{ root: 'args', fields: args, hops: 0 }];
    const followed = new Set<string>();
    for (const { root, fields, hops } of roots) {
      const visit = (path: string, key: string, value: Json, depth: number): void => {
        if (!isObject(value) || depth === DEEPEST || isKeyedById(value))
          this.note(root, path, value);
        if (typeof value === 'string' || typeof value === 'number') {
          const record =
            hops < MOST_HOPS && isIdentifier(key, value) && knowledge.record(`${value}`);
          if (!record || followed.has(`${value}`)) return;
          followed.add(`${value}`);
          roots.push({ root: `record(${path})`, fields: record, hops: hops + 1 });
        } else if (depth === DEEPEST) return;
        else if (Array.isArray(value) && value[0] !== undefined)
          visit(`${path}[0]`, key, value[0], depth + 1);
        else if (isObject(value) && !isKeyedById(value)) visitAll(path, value, depth + 1);
      };
      const visitAll = (path: string, object: JsonObject, depth: number): void => {
        for (const [key, value] of Object.entries(object))
          visit(pathTo(path, key), key, value, depth);
      };
      visitAll(root, fields, 1);
    }
  }

  get found(): Pick<ToolFields, 'fields' | 'keys' | 'results'> {
    const identifiers = [...this.identifiers];
    const ofRecords = identifiers.filter((path) => this.examples.has(`record(${path})`));
    const longest = greatest(this.results, ({ length }) => length) ?? '';
    return {
      fields: [...this.examples]
        .flatMap(([root, paths]) =>
          [...paths].map(([path, seen]) => ({ path, root, examples: [...seen] })),
        )
        .slice(0, MOST_FIELDS),
      keys: ofRecords.length > 0 ? ofRecords : identifiers,
      results:
        longest.length > LONGEST_EXAMPLE
          ? [cutShort(longest, LONGEST_RESULT)]
          : [...this.results].slice(0, 2 * EXAMPLES),
    };
  }

  private note(root: string, path: string, value: Json): void {
    const examples = entryOf(entryOf(this.examples, root, new Map()), path, new Set());
    const isSingle = typeof value !== 'object' || value === null;
    if (examples.size < (isSingle ? EXAMPLES : 1))
      examples.add(cutShort(JSON.stringify(value), LONGEST_EXAMPLE));
  }
}

/** Give it traces until it is complete. */
export class FieldSurvey {
  private readonly writing: Set<string>;
  private readonly surveys = new Map<string, ToolSurvey>();
  private readonly wanted: Map<string, number>;

  constructor(private readonly set: TraceSetContent) {
    this.writing = writingTools(set);
    this.wanted = new Map(
      set.tools.map(({ name, calls }) => [name, Math.min(calls, CALLS_SURVEYED)]),
    );
  }

  get isComplete(): boolean {
    return this.wanted.size === 0;
  }

  add(trace: Trace): void {
    if (!callsOf(trace).some(({ tool }) => this.wanted.has(tool))) return;
    const [knowledge, traitsOf] = [new Knowledge(''), traitsIn(trace, this.writing)];
    for (const [place, message] of trace.messages.entries()) {
      if (message.role !== 'call') continue;
      const { tool } = message;
      if (this.wanted.has(tool)) {
        const survey = entryOf(this.surveys, tool, new ToolSurvey());
        survey.add(message, knowledge);
        if (survey.calls === this.wanted.get(tool)) this.wanted.delete(tool);
      }
      knowledge.addResult(place, message, traitsOf(tool), false);
    }
  }

  /** Those that write come first. */
  get tools(): ToolFields[] {
    return this.set.tools
      .map(({ name }) => ({
        name,
        writes: this.writing.has(name),
        ...(this.surveys.get(name) ?? new ToolSurvey()).found,
      }))
      .sort((a, b) => Number(b.writes) - Number(a.writes));
  }
}
