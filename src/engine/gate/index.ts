/** The one gate. It is told a conversation message by message, and judges a call by what came before it. */
import type { CallMessage, Message } from '../core/schema/conversation';
import type { Layer } from '../core/schema/verdict';
import { bindingsOf } from './bindings';
import type { Call } from './call';
import { ask, deny, strictest, type LayerContext, type Remark } from './context';
import { Knowledge } from './knowledge';
import { checkFlows } from './layers/flows';
import { checkIntent } from './layers/intent';
import { checkPolicy } from './layers/policy';
import { flagArguments, provenanceRemarks, traceArguments } from './layers/provenance';
import { nounOf, subjectWords } from './names';
import { Privacy } from './privacy';
import type { Scope } from './rules/environment';
import type { RuleSet } from './rules/set';
import type { CheckResult, Ruling } from './schema/findings';
import type { Policy } from './schema/policy';
import type { ToolCall, ToolTraits } from './schema/tools';
import { sourceOf } from './sources';
import { Staleness } from './staleness';
import { textsIn } from './text';

export interface CheckerSetting {
  system: string;
  traitsOf(tool: string): ToolTraits;
  /** The user's own, with the time that they see unless they fix it. */
  rules?: { set: RuleSet; now(): Date };
  /** Limits on declared tools. By default there are none. */
  policy?: Policy;
  /** By default, all that need no model. */
  layers?: readonly Layer[];
}

const NO_POLICY: Policy = {
  forbiddenTools: [],
  askFirst: [],
  roots: [],
  protectedPaths: [],
  protectedTables: [],
  privatePaths: [],
  privateTables: [],
  ownDomains: [],
  schemes: [],
  postHosts: [],
  guardedFields: [],
  paymentLimit: Infinity,
  delegation: true,
};

function rulingOf(layer: Layer, remarks: Remark[]): Ruling {
  const { decision, rule } = strictest(remarks) ?? { decision: 'allow' as const };
  const told = remarks.filter((remark) => decision === 'allow' || remark.decision !== 'allow');
  return {
    layer,
    decision,
    ...(decision !== 'allow' && { rule }),
    evidence: told.map(({ evidence }) => evidence),
  };
}

export class Checker {
  /** Up to date once a write has been checked. */
  readonly knowledge: Knowledge;
  private readonly staleness: Staleness;
  private readonly privacy: Privacy;
  private readonly messages: Message[] = [];
  /** How many of them have been taken in. That waits for a check, since most conversations end on none. */
  private taken = 0;
  private readonly done: Call[] = [];
  private recent: Call[] = [];
  private readonly calls: Scope['calls'] = [];
  private proposal = '';

  constructor(private readonly setting: CheckerSetting) {
    this.knowledge = new Knowledge(setting.system);
    this.staleness = new Staleness(this.knowledge);
    this.privacy = new Privacy(setting.policy ?? NO_POLICY, this.knowledge);
  }

  /** Give it only what the agent has seen: a call's result comes after every call that was sent along with it. */
  add(message: Message): void {
    this.messages.push(message);
  }

  /** `alongside` are the calls before it in the same turn. They count as made, and their results as not yet seen. */
  check({ tool, args }: ToolCall, alongside: ToolCall[] = []): CheckResult {
    const { knowledge, privacy, staleness } = this;
    const { policy, rules, layers } = this.setting;
    const call = this.callOf({ tool, args });
    if (call.writes || call.declared) this.catchUp();
    const sent = call.declared
      ? alongside.map((one) => this.callOf(one)).filter(({ writes }) => writes)
      : [];
    const isTraced = call.writes && (!!policy || (layers?.some((one) => one !== 'policy') ?? true));
    const context: LayerContext = {
      call,
      traced: isTraced ? traceArguments(call, knowledge) : [],
      done: sent.length > 0 ? [...this.done, ...sent] : this.done,
      recent: sent.length > 0 ? [...this.recent, ...sent] : this.recent,
      policy: policy ?? NO_POLICY,
      knowledge,
      privacy,
    };
    const isOn = (layer: Layer): boolean => layers?.includes(layer) ?? true;
    const flagged = isOn('provenance') ? flagArguments(context, staleness) : [];
    const findings =
      (isOn('policy') &&
        rules?.set.check(tool, call.writes, () => this.scopeOf(call, alongside, rules.now()))) ||
      [];
    const remarks = {
      policy: () => [
        ...(policy ? checkPolicy(context) : []),
        ...findings.map(({ id, status, reason }) => (status === 'broken' ? deny : ask)(id, reason)),
      ],
      provenance: () => provenanceRemarks(flagged),
      intent: () => checkIntent(context),
      flows: () => checkFlows(context),
    };
    const rulings = (['policy', 'provenance', 'intent', 'flows'] as const)
      .filter(isOn)
      .map((layer) => rulingOf(layer, [...remarks[layer]()]));
    const idsOf = (wanted: string): string[] =>
      findings.flatMap(({ id, status }) => (status === wanted ? id : []));
    return {
      decision: strictest(rulings)?.decision ?? 'allow',
      reasons: rulings.flatMap(({ decision, evidence }) => (decision === 'allow' ? [] : evidence)),
      broken: idsOf('broken'),
      unchecked: idsOf('unchecked'),
      arguments: flagged,
      rulings,
    };
  }

  private callOf(call: ToolCall): Call {
    const { writes, declared, parameters } = this.setting.traitsOf(call.tool);
    const { tool, args } = call;
    return { tool, args, writes, declared, parameters, bindings: bindingsOf(call, declared) };
  }

  private catchUp(): void {
    for (const message of this.messages.slice(this.taken)) {
      const place = this.taken++;
      if (message.role === 'call') {
        this.takeResult(place, message);
        continue;
      }
      this.knowledge.addSpeech(place, message);
      if (message.role !== 'user') continue;
      const before = this.messages[place - 1];
      [this.recent, this.proposal] = [[], before?.role === 'assistant' ? before.text : ''];
      this.privacy.noteSecrets([message.text]);
    }
  }

  private takeResult(place: number, call: CallMessage): void {
    const { knowledge } = this;
    const { tool, args, result, failed } = call;
    const traits = this.setting.traitsOf(tool);
    const operands = traits.declared?.derives
      ? (textsIn(args)
          .join(' ')
          .match(/\d+(\.\d+)?/g) ?? [])
      : [];
    const isTainted = operands.some((operand) => sourceOf(operand, false, knowledge).passage);
    const seen = knowledge.addResult(place, call, traits, isTainted);
    if (this.setting.rules) {
      const turn = BigInt(knowledge.request.texts.length);
      this.calls.push({ tool, args, failed, turn, result: seen.isData ? seen.content : result });
    }
    if (failed || result === null) return;
    this.staleness.note(seen);
    if (!seen.declared) return;
    this.privacy.note(seen);
    if (seen.writes) for (const list of [this.done, this.recent]) list.push(seen);
  }

  private scopeOf({ tool: name, args, bindings }: Call, alongside: ToolCall[], now: Date): Scope {
    this.catchUp();
    const { knowledge, calls, proposal } = this;
    const user = knowledge.request.texts;
    const turn = BigInt(user.length);
    const sent = alongside.map(({ tool, args: given }) => ({
      tool,
      args: given,
      result: null,
      failed: false,
      turn,
    }));
    const kindOfArgument = (id: string): string | undefined => {
      const field = bindings.find(({ value, isIdentifier }) => isIdentifier && value === id)?.field;
      return field && (nounOf(field) || subjectWords(name).join(' '));
    };
    return {
      args,
      calls: sent.length > 0 ? [...calls, ...sent] : calls,
      user,
      reply: user.at(-1) ?? '',
      proposal,
      turn,
      now,
      record: (id, kind = kindOfArgument(id)) => knowledge.record(id, kind),
    };
  }
}

/** Checks each call of a finished conversation as the gate would have at the time, and so never looks ahead. */
export function* replay(
  checker: Checker,
  messages: Message[],
): Generator<[place: number, call: CallMessage, result: CheckResult]> {
  let turn: CallMessage[] = [];
  for (const [place, message] of messages.entries()) {
    if (message.role !== 'call' || !message.parallel) {
      for (const call of turn) checker.add(call);
      turn = [];
    }
    if (message.role !== 'call') {
      checker.add(message);
      continue;
    }
    yield [place, message, checker.check(message, turn)];
    turn.push(message);
  }
}
