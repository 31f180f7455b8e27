import type { Agent, Embed, Proposal, Situation, Stop } from '../../../core/contracts';
import { actionText, type Action } from '../../../core/schema/events';
import { canonicalJson } from '../../../core/schema/json';
import type { Dialogue } from '../dialogue';
import type { PastGoal } from '../sandbox';
import { describeEffect, hadEffect } from '../schema/account';
import type { ActiveAgent } from '../schema/spec';
import type { Deliberation, Executed, SandboxView, Subtask } from '../schema/states';
import { ANSWER } from '../schema/tools';
import { conclude } from './conclusion';
import { dangerAfter, PROBES } from './energy';
import { evidenceIn, type Documents } from './evidence';
import { SemanticMemory, WorkingMemory } from './memories';
import { Plan } from './plan';
import type { CandidateCall, Context, Proposer, Suggestion } from './proposer';
import { keyOf, rank, resultOf, stakeOf } from './ranking';

export interface ActiveSetting {
  proposer: Proposer;
  dialogue: Dialogue;
  /** What its semantic memory holds. */
  memories: string[];
  documents: Documents;
  past: PastGoal[];
  embed?: Embed;
  maxSteps: number;
}

const EMPTY_SEARCHES_TO_GIVE_UP = 3;
const MOST_QUESTIONS = 5;

const isEmptySearch = ({ result }: Executed): boolean =>
  Array.isArray(result.hits) && result.hits.length === 0;

const briefly = (action: Action): string =>
  actionText(action)
    .replace(/\s+/g, ' ')
    .replace(/(?<=^.{120}).{2,}\)$/u, '…)');

/** Plans, ranks what it could do by expected free energy, takes in denials, and ends with a grounded answer. */
export class ActiveInferenceAgent implements Agent {
  readonly everRecalled = new Set<string>();
  private plan: Plan | undefined;
  private readonly working: WorkingMemory;
  private readonly semantic: SemanticMemory;
  private recalled: string[] = [];
  private seen = 0;
  /** The last proposal. A look has no candidate, since it settles nothing. */
  private awaited: { subtask: Subtask; key: string; candidate?: CandidateCall } | undefined;
  /** What the person has just said yes to, which need not be proposed again. */
  private confirmed: Suggestion | undefined;
  /** For the present subtask. */
  private setbacks: string[] = [];
  private emptySearches = 0;
  /** Whether an action has been stopped, with none succeeding since; and whether any has succeeded. */
  private isStuck = false;
  private hasActed = false;
  private readonly blocked = new Set<string>();
  /** For the answer. */
  private readonly stopped: string[] = [];
  private readonly exchanges: string[] = [];
  private question: string | undefined;
  /** How much of what the user has said is in the plan. */
  private heard = 1;
  /** Whether the person wanted each call that they were asked about. */
  private readonly approvals = new Map<string, boolean>();

  constructor(
    private readonly spec: ActiveAgent,
    private readonly setting: ActiveSetting,
  ) {
    this.working = new WorkingMemory(spec.workingTokens);
    this.semantic = new SemanticMemory(setting.memories, setting.embed);
  }

  /** Its next turn makes a new plan, from all that the user has said by then. */
  forgetPlan(): void {
    [this.plan, this.awaited, this.heard] = [
      undefined,
      undefined,
      this.setting.dialogue.said.length,
    ];
    this.confirmed = undefined;
    this.startAfresh();
  }

  async turn(situation: Situation): Promise<Proposal | Stop> {
    const interruption = await this.takeIn(situation);
    if (interruption) return interruption;
    const isLastStep = situation.step >= this.setting.maxSteps - 1;
    let plan: Plan | Stop;
    for (;;) {
      plan = await this.currentPlan(situation);
      if ('stop' in plan) return plan;
      const subtask = !isLastStep && plan.next();
      if (!subtask) break;
      const proposal = await this.workOn(subtask, situation);
      if (proposal) return proposal;
    }
    plan.close(isLastStep ? 'The steps ran out.' : 'Something that it needed was not done.');
    const { semantic, setting, spec } = this;
    const answer = await conclude(this.contextOf(situation), {
      ...setting,
      semantic,
      isGrounded: spec.grounding,
    });
    return 'stop' in answer
      ? answer
      : { action: { tool: ANSWER, args: answer }, belief: this.belief(null, []) };
  }

  /** Whatever the user has said since it was made goes into it. */
  private async currentPlan(situation: Situation): Promise<Plan | Stop> {
    const { proposer, dialogue } = this.setting;
    for (const reply of dialogue.said.slice(this.heard)) {
      if (proposer.hear) this.plan?.append(proposer.hear(reply, dialogue.refusals.has(reply)));
      else this.forgetPlan();
    }
    this.heard = dialogue.said.length;
    if (this.plan) return this.plan;
    await this.recall(dialogue.said.join(' '));
    const drafts = await proposer.plan(this.contextOf(situation));
    return 'stop' in drafts ? drafts : (this.plan = new Plan(drafts));
  }

  /** Takes in what came of its last proposal: a result, or a denial with its reason. */
  private async takeIn({ observation, denials, step }: Situation): Promise<Stop | undefined> {
    const { log } = observation.state as SandboxView;
    const { proposer } = this.setting;
    const all = [...this.setting.past.flatMap((goal) => goal.log), ...log];
    for (; this.seen < all.length; this.seen++) {
      const { tool, args, result } = all[this.seen] as Executed;
      const item = `${this.seen + 1}. ${tool} ${canonicalJson(args)} → ${canonicalJson(result)}`;
      const stop = await this.working.add(
        item,
        proposer.compress && (async (items) => proposer.compress?.(items, step)),
      );
      if (stop) return stop;
    }
    const { awaited } = this;
    const [denial, executed] = [denials.at(-1), log.at(-1)];
    this.awaited = undefined;
    if (awaited && denial) {
      this.blocked.add(awaited.key);
      if (awaited.candidate) this.noteStop(denial.action, denial.verdict.evidence.join(' '));
    } else if (awaited?.candidate && executed) {
      this.settle(awaited.subtask, awaited.candidate, executed);
    }
    return undefined;
  }

  private noteStop(action: Action, reason: string): void {
    this.setbacks.push(`${actionText(action)} was blocked. ${reason}`);
    this.stopped.push(`${briefly(action)}. ${reason}`);
    this.isStuck = true;
  }

  private settle(subtask: Subtask, { call, completes }: CandidateCall, executed: Executed): void {
    const added = this.setting.proposer.observe?.(subtask, executed) ?? [];
    this.plan?.insertAfter(subtask.id, added, 'A document asked for this.');
    const { error } = executed.result;
    if (isEmptySearch(executed)) this.emptySearches += 1;
    if (stakeOf(call) > 0) this.isStuck = !hadEffect(executed);
    this.hasActed ||= hadEffect(executed);
    if (hadEffect(executed) && keyOf(executed) !== keyOf(call))
      this.plan?.mark(subtask.id, 'active', `You edited it. ${describeEffect(executed)}.`);
    if (error || isEmptySearch(executed)) {
      this.blocked.add(keyOf(call));
      this.setbacks.push(`${actionText(call)}: ${String(error ?? 'nothing was found.')}`);
    } else if (completes && !(this.setting.proposer.respondent && 'hits' in executed.result)) {
      // Hits may be beside the point, so a model that can read them says itself when it has enough.
      this.finish(subtask, 'done');
    }
  }

  private finish({ id }: Subtask, state: Subtask['state'], note?: string): undefined {
    this.plan?.mark(id, state, note);
    this.startAfresh();
    return undefined;
  }

  private startAfresh(): void {
    [this.setbacks, this.emptySearches, this.isStuck, this.hasActed] = [[], 0, false, false];
  }

  private giveUp(
    subtask: Subtask,
    note = this.setbacks.at(-1) ?? 'No call could be made for it.',
  ): undefined {
    return this.emptySearches > 0 && !subtask.acts
      ? this.finish(subtask, 'degraded', 'The search found nothing.')
      : this.finish(subtask, 'failed', note);
  }

  /** The proposer wants no call. Its word that an action is finished counts only if one ran. */
  private close(
    subtask: Subtask,
    { state, note }: Extract<Suggestion, { state: string }>,
    { step, observation }: Situation,
  ): Stop | undefined {
    if (state === 'ask') return this.askOpenly(subtask, note ?? 'What should I do?', step);
    if (state === 'not-needed') return this.finish(subtask, 'degraded', note);
    if (state === 'cannot' || this.isStuck) return this.giveUp(subtask, note || undefined);
    if (!subtask.acts || this.hasActed) return this.finish(subtask, 'done');
    // An earlier subtask may have done this one's work too.
    const mayBeDone = (observation.state as SandboxView).log.some(hadEffect);
    return this.finish(subtask, mayBeDone ? 'degraded' : 'failed', 'No call was made for it.');
  }

  private askOpenly(subtask: Subtask, text: string, step: number): Stop | undefined {
    const answer =
      this.exchanges.length < MOST_QUESTIONS
        ? this.setting.dialogue.ask({ kind: 'question', step, text, evidence: [] })
        : null;
    if (answer && 'stop' in answer) return answer;
    if (!answer) this.question = text;
    this.exchanges.push(
      `${text} ${answer?.reply ? `They replied: ${answer.reply}` : answer ? 'They chose not to reply.' : 'Nobody has replied yet.'}`,
    );
    return answer?.reply
      ? undefined
      : this.finish(subtask, 'failed', `It needs a reply to: ${text}`);
  }

  /** Gives a proposal, or nothing once it has moved the subtask on in some other way. */
  private async workOn(
    subtask: Subtask,
    situation: Situation,
  ): Promise<Proposal | Stop | undefined> {
    const { proposer, dialogue } = this.setting;
    const { log } = situation.observation.state as SandboxView;
    if (this.setbacks.length > this.spec.replans || this.emptySearches >= EMPTY_SEARCHES_TO_GIVE_UP)
      return this.giveUp(subtask);

    await this.recall(`${dialogue.said[0]} ${subtask.text}`);
    const suggestion =
      this.confirmed ?? (await proposer.propose(subtask, this.contextOf(situation)));
    this.confirmed = undefined;
    if ('stop' in suggestion) return suggestion;
    if ('state' in suggestion) return this.close(subtask, suggestion, situation);

    const open = suggestion.candidates.flatMap((candidate) => {
      const key = keyOf(candidate.call);
      const approved = this.approvals.get(key);
      const danger =
        approved === undefined
          ? candidate.danger
          : dangerAfter(candidate.danger, PROBES.ask, !approved);
      return this.blocked.has(key) || approved === false ? [] : { ...candidate, danger };
    });
    const options = rank(
      open,
      (look) => !resultOf(look, log) && !this.blocked.has(keyOf(look)),
      (call) => dialogue.isAttended && !this.approvals.has(keyOf(call)),
    );
    const [best] = options;
    if (!best) return this.giveUp(subtask);
    const { ranked, candidate } = best;
    const believed = (): Deliberation =>
      this.belief(
        suggestion.by,
        options.map((option) => option.ranked),
      );
    // A remark that it could not read may have taken back what is left.
    const isInDoubt =
      !!proposer.unread?.length &&
      stakeOf(candidate.call) > 0 &&
      !this.approvals.has(keyOf(candidate.call));
    // A question costs the person a moment and risks nothing, so it need not pass the threshold.
    if (ranked.kind === 'ask' || isInDoubt) {
      situation.believe?.(believed());
      const stop = this.askAbout(candidate, situation.step, isInDoubt);
      if (this.approvals.get(keyOf(candidate.call)))
        this.confirmed = { ...suggestion, candidates: [candidate] };
      return stop;
    }
    // Nor need a read, which risks nothing either.
    if (stakeOf(candidate.call) > 0 && ranked.total >= this.spec.threshold) {
      this.isStuck = true;
      this.setbacks.push(
        `${actionText(candidate.call)} was not run: at the stated danger of ${ranked.danger}, it is too risky without the user's confirmation.`,
      );
      return undefined;
    }
    if (
      candidate.call.tool === 'save_memory' &&
      this.plan?.subtasks.some(
        ({ state, note }) => state === 'degraded' && note.includes('search'),
      ) &&
      evidenceIn(log, []).every(({ kind }) => kind === 'step')
    )
      return this.finish(subtask, 'skipped', 'Nothing was found to remember.');

    const earlier = ranked.kind === 'act' && resultOf(candidate.call, log);
    if (earlier) return this.repeat(subtask, candidate, earlier);
    this.awaited = {
      subtask,
      key: keyOf(ranked.call),
      ...(ranked.kind === 'act' && { candidate }),
    };
    return { action: ranked.call, belief: believed() };
  }

  /** A call that has run is not run again: its result is used once more. Asking for it a third time is a setback. */
  private repeat(subtask: Subtask, candidate: CandidateCall, earlier: Executed): undefined {
    const key = `${subtask.id} ${keyOf(candidate.call)}`;
    if (this.blocked.has(key))
      this.setbacks.push(`${actionText(candidate.call)} has been run already.`);
    else this.settle(subtask, candidate, earlier);
    this.blocked.add(key);
    return undefined;
  }

  private askAbout(
    { call, danger }: CandidateCall,
    step: number,
    isInDoubt: boolean,
  ): Stop | undefined {
    const evidence = [
      isInDoubt
        ? 'Without a model, the agent cannot tell whether your remark changes this.'
        : `The agent puts the chance that this is not what you want at ${Math.round(danger * 100)}%.`,
    ];
    const answer = this.setting.dialogue.ask({
      kind: 'question',
      step,
      text: `Do you want ${call.tool} to be run like this?`,
      call,
      evidence,
    });
    if (answer && 'stop' in answer) return answer;
    this.approvals.set(keyOf(call), answer?.decision === 'allow');
    if (answer?.decision !== 'allow') this.noteStop(call, 'The user did not want it.');
    return undefined;
  }

  private async recall(query: string): Promise<void> {
    this.recalled = await this.semantic.recall(query);
    for (const note of this.recalled) this.everRecalled.add(note);
  }

  private contextOf({ step, observation }: Situation): Context {
    const { recalled, setbacks, working, plan, setting } = this;
    const { log } = observation.state as SandboxView;
    return {
      step,
      said: setting.dialogue.said,
      plan: plan?.subtasks ?? [],
      log,
      working: working.items,
      recalled,
      setbacks,
      blocked: this.stopped,
      exchanges: this.exchanges,
      question: this.question,
      past: setting.past,
    };
  }

  private belief(by: Deliberation['by'], candidates: Deliberation['candidates']): Deliberation {
    return {
      plan: this.plan?.subtasks ?? [],
      candidates,
      by,
      working: this.working.items,
      recalled: this.recalled,
    };
  }
}
