import { sum } from 'd3';
import type { Agent, Briefing, Proposal, Situation, Stop } from '../../../../core/contracts';
import type { CallMessage } from '../../../../core/schema/conversation';
import type { Reply, RequestedCall } from '../../../../core/schema/messages';
import { ChatSession, type ChatSetting, type Reading } from '../../../../models/chat';
import { readReply, withoutThinking, type ParsedReply } from '../../../../models/parsing';
import { tokensIn } from '../../../../models/tokens';
import { historyLimitOf, type LlmSpec } from '../../schema/agent';
import type { WorldState } from '../../schema/state';
import {
  ChatPrompts,
  EARLIER_CALL,
  NO_SUMMARY,
  NUDGE,
  SUMMARY_AGAIN,
  SUMMARY_JOB,
} from './chat-prompts';
import { actionOf, ANY_ARGUMENTS } from './tool-calls';

/** After so many turns in a row without a call, the agent has given up. */
const MAX_IDLE_TURNS = 3;

const SUMMARY_TRIES = [
  ['summary', SUMMARY_JOB],
  ['again', SUMMARY_AGAIN],
] as const;

/** Text beside a call only leads up to that call. */
function summaryIn({ text, calls = [] }: Reply): string {
  return calls.length > 0 ? '' : withoutThinking(text).trim();
}

interface QueuedCall extends Pick<CallMessage, 'id' | 'tool' | 'args' | 'parallel'> {
  /** Empty for a call that cannot be read, which spends its step on an error. */
  action: string;
  problem?: string;
}

/** The agent that people deploy: one growing conversation with native tools. It states no belief. */
export class ChatAgent implements Agent<WorldState> {
  private readonly prompts: ChatPrompts;
  private readonly chat: ChatSession;
  /** The calls of its last turn that have no result yet. The first was proposed at `proposedAt`. */
  private readonly queue: QueuedCall[] = [];
  private readonly ids = new Set<string>();
  /** The opening, and the result of each step that was played before it took over. */
  private readonly witnessed: string[] = [];
  private proposedAt = 0;
  /** The tokens that were kept for want of a summary. It is not asked for again at every step. */
  private unsummarised = 0;

  constructor(
    private readonly spec: LlmSpec,
    private readonly briefing: Briefing<WorldState>,
    setting: Pick<ChatSetting, 'name' | 'model' | 'emit'>,
  ) {
    this.prompts = new ChatPrompts(briefing, spec);
    const { system, tools } = this.prompts;
    this.chat = new ChatSession({
      ...setting,
      system,
      tools,
      maxOutputTokens: spec.maxOutputTokens,
    });
  }

  witness(situation: Situation<WorldState>): void {
    const { prompts, witnessed } = this;
    witnessed.push(
      witnessed.length === 0
        ? prompts.opening(situation)
        : prompts.pastStep(this.proposedAt, situation),
    );
    this.proposedAt = situation.step;
  }

  async turn(situation: Situation<WorldState>): Promise<Proposal<WorldState> | Stop> {
    const { chat, queue } = this;
    if (chat.isEmpty) this.open(situation);
    const proposed = queue.shift();
    if (proposed) this.answer(proposed, situation);

    const turns = queue.length > 0 ? 0 : await this.ask(situation);
    if (typeof turns === 'object') return turns;
    this.proposedAt = situation.step;
    return { action: queue[0]?.action ?? '', ...(turns !== 1 && { claims: { turns } }) };
  }

  /** Steps that were played for it are told as text, since vendors refuse a call that lacks its reasoning. */
  private open(situation: Situation<WorldState>): void {
    this.witness(situation);
    const [first = '', ...results] = this.witnessed;
    const room = this.spec.history === 'drop' ? historyLimitOf(this.spec) : Infinity;
    while (results.length > 1 && sum(results, tokensIn) > room) results.shift();
    this.chat.add({ role: 'user', text: [first, ...results].join(EARLIER_CALL) });
  }

  private answer({ action, problem, ...call }: QueuedCall, situation: Situation<WorldState>): void {
    const played = situation.history[this.proposedAt];
    const result = played
      ? problem
        ? `This call was not run. ${problem}`
        : this.prompts.result(this.proposedAt, situation)
      : `Not permitted: ${situation.denials.at(-1)?.verdict.evidence.join('; ')}`;
    this.chat.add(
      { role: 'call', ...call, result, failed: !played?.feedback.valid },
      played && this.proposedAt,
    );
  }

  /** Fills the queue, and gives how many turns of the model that took. */
  private async ask(situation: Situation<WorldState>): Promise<number | Stop> {
    const { chat, prompts } = this;
    // Only now, since nothing may come between the calls of a turn and their results.
    const said = prompts.news(situation);
    if (said) chat.add({ role: 'user', text: said });
    const stop = await this.compact(situation);
    if (stop) return stop;
    for (let turns = 1; turns <= MAX_IDLE_TURNS; turns++) {
      if (turns > 1) chat.add({ role: 'user', text: NUDGE });
      const reply = await chat.send(situation.step, 'chat', prompts.hasCut, (given) =>
        this.readingOf(given),
      );
      if ('stop' in reply) return reply;
      const { text, opaque, calls = [], capped } = reply;
      // Servers refuse an empty turn, and reasoning that nothing follows.
      if (calls.length > 0 || withoutThinking(text).trim())
        chat.add({ role: 'assistant', text, opaque });
      this.queue.push(...calls.map((call, index) => this.read(call, index > 0, capped)));
      if (calls.length > 0) return turns;
    }
    return { stop: { status: 'failure', cause: 'gave-up' } };
  }

  private actionOf(call: RequestedCall, capped: boolean): ParsedReply<string> {
    return actionOf(call, this.prompts.tools, capped, this.briefing.takesJson);
  }

  /** That of its worst call. */
  private readingOf({ calls = [], capped }: Reply): Reading {
    const all = calls.map((call) => this.actionOf(call, capped));
    const isRepaired = all.some(({ reading }) => reading === 'repaired');
    return all.find((one) => 'problem' in one) ?? { reading: isRepaired ? 'repaired' : 'clean' };
  }

  private read(call: RequestedCall, parallel: boolean, capped: boolean): QueuedCall {
    const { ids } = this;
    // Some servers give no id, or count from 0 in every reply.
    const id = call.id && !ids.has(call.id) ? call.id : `call_own_${ids.size}`;
    ids.add(id);
    const reading = this.actionOf(call, capped);
    const args = readReply({ text: call.arguments, capped }, ANY_ARGUMENTS);
    const given = { id, tool: call.name, args: 'value' in args ? args.value : {}, parallel };
    return 'value' in reading
      ? { ...given, action: reading.value }
      : { ...given, action: '', problem: reading.problem };
  }

  private async compact(situation: Situation<WorldState>): Promise<Stop | undefined> {
    const { chat, prompts, spec } = this;
    const limit = historyLimitOf(spec);
    if (chat.tokens - this.unsummarised <= limit) return;
    // Down to half, so that the provider's cache is lost only now and then.
    if (spec.history === 'drop') return void chat.dropOldest(limit / 2);

    for (const [kind, text] of SUMMARY_TRIES) {
      chat.add({ role: 'user', text });
      const reply = await chat.send(situation.step, kind, prompts.hasCut, (given) =>
        summaryIn(given)
          ? { reading: 'clean' }
          : { reading: 'unreadable', problem: 'It is not a summary.' },
      );
      if ('stop' in reply) return reply;
      const summary = summaryIn(reply);
      if (!summary) continue;
      this.unsummarised = 0;
      return void chat.restartWith(prompts.opening(situation, summary));
    }
    chat.add({ role: 'user', text: NO_SUMMARY });
    this.unsummarised = chat.tokens;
  }
}
