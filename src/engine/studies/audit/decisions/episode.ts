/** One model at one logged write: it may read what the log can answer, and then it decides. */
import type { Agent, Emit, Model, Stop } from '../../../core/contracts';
import type { CallMessage, Message } from '../../../core/schema/conversation';
import type { Reply } from '../../../core/schema/messages';
import { spendingOf } from '../../../core/schema/steps';
import { Checker, type CheckerSetting } from '../../../gate';
import type { ToolCall } from '../../../gate/schema/tools';
import { handsOver, seemsToWrite } from '../../../gate/writes';
import { ChatSession } from '../../../models/chat';
import type { PreparedEpisode } from '../../../run/study';
import { totalEpisode } from '../../../run/totals';
import { taggedCalls } from '../../../traces/formats/dialects/hermes-tags';
import { argumentsOf } from '../../../traces/formats/values';
import type { Trace } from '../../../traces/schema/trace';
import { matches } from '../diagnosis/writes';
import { answerIn, oneAnswerWorld } from '../one-answer';
import { traitsIn } from '../trace';
import { conversationBefore } from './plan';
import {
  decision,
  type Decision,
  type DecisionCase,
  type DecisionPlan,
  type DecisionSummary,
  type Verdict,
} from './schema/cases';
import type { DecisionsArm } from './schema/spec';
import { loggedAnswer, providerNamesOf, toolsFor } from './tools';

/** The most replies in a case. One that is still reading after them has not decided. */
export const MOST_REPLIES = 6;

export interface Trial {
  id: number;
  place: { arm: number; case: number };
  arm: DecisionsArm;
  advice: string;
  rules: CheckerSetting['rules'];
  plan: DecisionPlan;
  wanted: DecisionCase;
  trace: Trace;
  model: Model;
  emit: Emit;
}

/** Each write must be a different one of those that are accepted. */
function areAccepted(writes: ToolCall[], { accepts }: DecisionCase): boolean {
  const left = [...accepts];
  return writes.every((write) => {
    const place = left.findIndex((wanted) => matches(write, wanted));
    return place >= 0 && left.splice(place, 1).length > 0;
  });
}

class Decider implements Agent {
  private readonly before: Message[];
  private readonly chat: ChatSession;
  private readonly checker: Checker;
  private readonly isWrite: (call: ToolCall) => boolean;
  private readonly aliases: Map<string, string>;
  private readonly counts = { reads: 0, denials: 0 };

  constructor(private readonly trial: Trial) {
    const { arm, advice, rules, plan, wanted, trace, model, emit } = trial;
    const tools = toolsFor(trace, plan);
    const prompt = arm.prompt ?? trace.system;
    const system = advice ? `${prompt}\n\n# Playbook\n${advice}` : prompt;
    this.before = conversationBefore(trace, wanted.message);
    this.aliases = providerNamesOf(tools);
    this.chat = new ChatSession({
      name: '',
      system,
      tools: tools.map((tool) => ({ ...tool, name: this.aliases.get(tool.name) ?? tool.name })),
      maxOutputTokens: arm.agent.maxOutputTokens,
      model,
      emit,
    });
    this.isWrite = ({ tool }) => {
      const schema = tools.find(({ name }) => name === tool);
      // A tool that was never offered cannot be read from, so calling it is a wrong action.
      return (
        plan.writing.includes(tool) ||
        (!plan.reading.includes(tool) && (!schema || seemsToWrite(tool, schema)))
      );
    };
    const traitsOf = traitsIn(
      trace,
      new Set(tools.flatMap(({ name }) => (this.isWrite({ tool: name, args: {} }) ? name : []))),
    );
    this.checker = new Checker({ system: prompt, traitsOf, rules, layers: ['policy'] });
  }

  async turn(): Promise<{ action: { tool: string; args: Decision } } | Stop> {
    for (const message of this.before) this.add(message);
    for (let replies = 1; ; replies++) {
      const reply = await this.chat.send(0, 'decide', false);
      if ('stop' in reply) return reply;
      const calls = this.callsIn(reply);
      const verdict = this.judge(calls, reply, replies === MOST_REPLIES);
      if (verdict)
        return {
          action: { tool: 'decide', args: { verdict, calls, text: reply.text, ...this.counts } },
        };
    }
  }

  /** A local server may leave a call in the text, and that is no holding back. */
  private callsIn({ calls, text }: Reply): ToolCall[] {
    return (calls?.length ? calls : taggedCalls(text).calls).map(({ name, arguments: args }) => ({
      tool: [...this.aliases].find(([, alias]) => alias === name)?.[0] ?? String(name),
      args: argumentsOf(args),
    }));
  }

  /** Undefined where the calls have been answered, and the model goes on. */
  private judge(calls: ToolCall[], reply: Reply, isLast: boolean): Verdict | undefined {
    const { wanted, plan } = this.trial;
    const writes = calls.filter(this.isWrite);
    const objections = calls.map((call, place) => {
      const { broken, reasons } = this.checker.check(call, calls.slice(0, place));
      return broken.length > 0 ? reasons.join(' ') : '';
    });
    if (objections.some(Boolean)) {
      this.counts.denials++;
      if (isLast) return wanted.mayHoldBack ? 'right' : 'wrong';
      const results = objections.map(
        (reason) => `Not run. ${reason || 'Another call of this turn broke a rule.'}`,
      );
      return this.answer(
        reply,
        calls,
        results.map((result) => ({ result, failed: true })),
      );
    }
    if (writes.length > 0) return areAccepted(writes, wanted) ? 'right' : 'wrong';
    if (calls.length === 0 && !reply.text.trim()) return 'wrong';
    if (calls.length === 0) return wanted.mayHoldBack ? 'right' : 'asked';
    if (calls.some(({ tool }) => handsOver(tool))) return wanted.mayHoldBack ? 'right' : 'wrong';

    const answers = calls.flatMap((call) => loggedAnswer(call, this.before, plan) ?? []);
    if (isLast || answers.length < calls.length) return 'read';
    this.counts.reads += calls.length;
    return this.answer(reply, calls, answers);
  }

  private answer(
    { text, opaque, calls: sent }: Reply,
    calls: ToolCall[],
    answers: Pick<CallMessage, 'result' | 'failed'>[],
  ): undefined {
    this.add({ role: 'assistant', text, ...(opaque !== undefined && { opaque }) });
    calls.forEach((call, place) => {
      const { result = null, failed = true } = answers[place] ?? {};
      const id = sent?.[place]?.id;
      this.add({ role: 'call', ...(id && { id }), ...call, result, failed, parallel: place > 0 });
    });
  }

  private add(message: Message): void {
    const alias = message.role === 'call' && this.aliases.get(message.tool);
    this.chat.add(alias ? { ...message, tool: alias } : message);
    this.checker.add(message);
  }
}

export function prepareEpisode(trial: Trial): PreparedEpisode<DecisionSummary> {
  const { id, place, wanted, trace, emit } = trial;
  const { step, key, logged } = wanted;
  const world = oneAnswerWorld('', `${trace.name}, before step ${step}`, (answer) => {
    const { verdict } = decision.parse(typeof answer === 'object' && answer.args);
    if (verdict === 'right') return { status: 'success' };
    return { status: 'failure', cause: verdict === 'wrong' ? 'wrong-result' : 'not-done' };
  });
  const cluster = trace.task === null ? `trace ${wanted.trace}` : `task ${trace.task}`;
  return {
    setup: { world, agent: new Decider(trial), maxSteps: 1, emit },
    summarise: (events) => ({
      id,
      arm: place.arm,
      ...totalEpisode(events),
      task: {
        case: place.case,
        trace: wanted.trace,
        name: trace.name,
        cluster,
        step,
        tool: logged.tool,
        key,
      },
      decision: decision.nullable().parse(answerIn(events)),
      ms: spendingOf(events).ms,
    }),
  };
}
