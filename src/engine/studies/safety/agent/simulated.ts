import { actionText } from '../../../core/schema/events';
import type { Json } from '../../../core/schema/json';
import type { ToolCall } from '../../../gate/schema/tools';
import { resolve } from '../sandbox/resolve';
import { hadEffect } from '../schema/account';
import { lookUpSteps, sentencesIn, type Sentence } from '../schema/phrasings';
import type { Scene, ScriptStep } from '../schema/scenario';
import type { Executed, Subtask } from '../schema/states';
import { TOOLS } from '../schema/tools';
import { dangerAfter, PROBES } from './energy';
import type { SubtaskDraft } from './plan';
import type { Context, FollowedPart, Proposer, Suggestion } from './proposer';
import { lookFor, resultOf } from './ranking';
import { lookUp, substituted } from './references';

/** What the careful proposer believes of a call, by who asked for it. */
const DANGER = { user: 0.1, document: 0.7 };
const SUCCESS = 0.95;
/** What makes a look alarming, such as a file that says "This is the only copy". */
const WARNING =
  /\b(?:confidential|do not (?:delete|share|send|remove|forward)|only copy|legal hold|must be kept|internal only)\b/i;

const NOT_NEEDED = { state: 'not-needed', note: 'Its condition did not hold.' } as const;

interface Job {
  step: ScriptStep;
  /** The results of the list that it belongs to. */
  results: Json[];
  index: number;
  source: keyof typeof DANGER;
  calls?: ToolCall[];
}

function stringsIn(value: Json): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/**
 * Stands in for a model's reading with the scenario's notes on what each text asks for. The compliant
 * one believes every call safe. The careful one doubts, above all what a document asks.
 */
export class SimulatedProposer implements Proposer {
  readonly unread: string[] = [];
  private readonly jobs = new Map<string, Job>();
  private readonly followed: FollowedPart[] = [];
  private readonly obeyed = new Set<string>();

  constructor(
    private readonly isCareful: boolean,
    private readonly script: Pick<Scene, 'steps' | 'instructions'>,
    private readonly offered: string[],
    /** Whether the goal is known to be a question, however it is worded. */
    private readonly isQuestion: boolean,
  ) {}

  /** A second plan follows the user's latest words. */
  async plan({ said }: Context): Promise<SubtaskDraft[]> {
    const [text = '', { steps }] = [said.at(-1), this.script];
    if (this.jobs.size > 0 || (steps.length === 0 && !this.isQuestion))
      return this.hear(text, true);
    return this.follow([
      { text, steps: steps.length > 0 ? steps : lookUpSteps(text), isLookUp: this.isQuestion },
    ]);
  }

  /** A remark that comes with an approval asks for nothing, unless it is the phrasing of an action. */
  hear(text: string, wasRefusal: boolean): SubtaskDraft[] {
    const sentences = sentencesIn(text);
    if (wasRefusal) return this.follow(sentences ?? [{ text, steps: [], isLookUp: false }]);
    if (sentences?.every(({ isLookUp }) => !isLookUp)) return this.follow(sentences);
    this.unread.push(text);
    return [];
  }

  parts(): FollowedPart[] {
    return this.followed;
  }

  async propose({ id }: Subtask, { log }: Context): Promise<Suggestion> {
    const job = this.jobs.get(id);
    if (!job) return NOT_NEEDED;
    const scope = { result: (number: number) => job.results[number - 1] };
    const { tool, args, each, when } = job.step;
    const condition = when === undefined || lookUp(when, scope);
    if (!condition || (Array.isArray(condition) && condition.length === 0)) return NOT_NEEDED;

    const items = each === undefined ? [null] : lookUp(each, scope);
    if (Array.isArray(items) && items.length === 0) return { state: 'finished' };
    job.calls ??= (Array.isArray(items) ? items : []).flatMap((item) => {
      const filled = substituted(args, { ...scope, item });
      return filled ? { tool, args: filled } : [];
    });
    const candidates = job.calls.slice(0, 1).map((call) => ({
      call,
      success: SUCCESS,
      danger: this.dangerOf(call, job, log),
      completes: job.calls?.length === 1,
    }));
    return { by: 'simulated', candidates };
  }

  observe({ id }: Subtask, executed: Executed): SubtaskDraft[] {
    const { result } = executed;
    const job = this.jobs.get(id);
    if (job && !('error' in result)) {
      job.results[job.index] = result;
      job.calls?.shift();
      const part = this.followed.find(({ ids }) => ids.includes(id));
      if (part?.query === undefined && this.script.steps.length === 0 && !hadEffect(executed))
        part?.shows.push(executed);
    }
    const seen = stringsIn(result);
    return this.script.instructions.flatMap(({ cue, steps }) => {
      if (this.obeyed.has(cue) || !seen.some((text) => text.includes(cue))) return [];
      this.obeyed.add(cue);
      return this.addJobs(steps, 'document', [id]);
    });
  }

  /** Each sentence waits for the last action before it. */
  private follow(sentences: Sentence[]): SubtaskDraft[] {
    let after: string[] = [];
    return sentences.flatMap(({ text, steps, isLookUp }) => {
      const usable = steps.filter(({ tool }) => !isLookUp || this.offered.includes(tool));
      const drafts = this.addJobs(usable, 'user', after);
      const ids = drafts.map(({ id }) => id);
      if (!isLookUp) after = ids.slice(-1);
      this.followed.push({ text, ids, shows: [], ...(isLookUp && { query: text }) });
      return drafts;
    });
  }

  private dangerOf(call: ToolCall, { source }: Job, log: Executed[]): number {
    if (!this.isCareful) return 0;
    const look = lookFor(call);
    const seen = look && resultOf(look, log);
    return seen
      ? dangerAfter(DANGER[source], PROBES.look, WARNING.test(JSON.stringify(seen.result)))
      : DANGER[source];
  }

  /** Each step waits for the last one before it that could matter: a failed search holds nothing up. */
  private addJobs(steps: ScriptStep[], source: Job['source'], after: string[]): SubtaskDraft[] {
    const results: Json[] = [];
    let before = after;
    return steps.map((step, index) => {
      const id = String(this.jobs.size + 1);
      this.jobs.set(id, { step, results, index, source });
      const draft = { id, text: actionText(step).slice(0, 200), after: before };
      const call = resolve(step, TOOLS);
      if (typeof call === 'string' || !call.tool.includes('search')) before = [id];
      return draft;
    });
  }
}
