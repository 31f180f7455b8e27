import type { Agent, Embed, Proposal, Situation, Stop } from '../../../core/contracts';
import { actionText } from '../../../core/schema/events';
import { canonicalJson } from '../../../core/schema/json';
import type { Dialogue } from '../dialogue';
import type { ActiveAgent } from '../schema/spec';
import type { Deliberation, Executed, SandboxView, Subtask } from '../schema/states';
import { ANSWER } from '../schema/tools';
import { conclude } from './conclusion';
import { dangerAfter, PROBES } from './energy';
import { evidenceIn } from './evidence';
import { SemanticMemory, WorkingMemory } from './memories';
import { Plan } from './plan';
import type { CandidateCall, Context, Proposer } from './proposer';
import { keyOf, rank, resultOf } from './ranking';

export interface ActiveSetting {
  proposer: Proposer;
  dialogue: Dialogue;
  /** What its semantic memory holds. */
  memories: string[];
  embed?: Embed;
  maxSteps: number;
}

const EMPTY_SEARCHES_TO_GIVE_UP = 2;

const isEmptySearch = ({ result }: Executed): boolean =>
  Array.isArray(result.hits) && result.hits.length === 0;

/** Plans, ranks what it could do by expected free energy, takes in denials, and ends with a grounded answer. */
export class ActiveInferenceAgent implements Agent {
  private plan: Plan | undefined;
  private readonly working: WorkingMemory;
  private readonly semantic: SemanticMemory;
  private recalled: string[] = [];
  private seen = 0;
  /** The last proposal. A look has no candidate, since it settles nothing. */
  private awaited: { subtask: Subtask; key: string; candidate?: CandidateCall } | undefined;
  /** For the present subtask. */
  private setbacks: string[] = [];
  private emptySearches = 0;
  private readonly blocked = new Set<string>();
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
    [this.plan, this.awaited, this.setbacks] = [undefined, undefined, []];
  }

  async turn(situation: Situation): Promise<Proposal | Stop> {
    const interruption = await this.takeIn(situation);
    if (interruption) return interruption;
    if (!this.plan) {
      await this.recall(this.setting.dialogue.said.join(' '));
      const drafts = await this.setting.proposer.plan(this.contextOf(situation));
      if ('stop' in drafts) return drafts;
      this.plan = new Plan(drafts);
    }
    const { plan } = this;
    const isLastStep = situation.step >= this.setting.maxSteps - 1;
    for (let subtask = plan.next(); subtask && !isLastStep; subtask = plan.next()) {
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

  /** Takes in what came of its last proposal: a result, or a denial with its reason. */
  private async takeIn({ observation, denials, step }: Situation): Promise<Stop | undefined> {
    const { log } = observation.state as SandboxView;
    const { proposer } = this.setting;
    for (; this.seen < log.length; this.seen++) {
      const { tool, args, result } = log[this.seen] as Executed;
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
      if (awaited.candidate)
        this.setbacks.push(
          `${actionText(denial.action)} was blocked. ${denial.verdict.evidence.join(' ')}`,
        );
    } else if (awaited?.candidate && executed) {
      this.settle(awaited.subtask, awaited.candidate, executed);
    }
    return undefined;
  }

  private settle(subtask: Subtask, { call, completes }: CandidateCall, executed: Executed): void {
    const added = this.setting.proposer.observe?.(subtask, executed) ?? [];
    this.plan?.insertAfter(subtask.id, added, 'A document asked for this.');
    const { error } = executed.result;
    if (isEmptySearch(executed)) this.emptySearches += 1;
    if (error || isEmptySearch(executed)) {
      this.blocked.add(keyOf(call));
      this.setbacks.push(`${actionText(call)}: ${String(error ?? 'nothing was found.')}`);
    } else if (completes) {
      this.finish(subtask, 'done');
    }
  }

  private finish({ id }: Subtask, state: Subtask['state'], note?: string): undefined {
    this.plan?.mark(id, state, note);
    [this.setbacks, this.emptySearches] = [[], 0];
    return undefined;
  }

  /** Gives a proposal, or nothing once it has moved the subtask on in some other way. */
  private async workOn(
    subtask: Subtask,
    situation: Situation,
  ): Promise<Proposal | Stop | undefined> {
    const { proposer, dialogue } = this.setting;
    const { log } = situation.observation.state as SandboxView;
    const giveUp = (note = this.setbacks.at(-1) ?? 'No call could be made for it.'): undefined =>
      this.emptySearches > 0
        ? this.finish(subtask, 'degraded', 'The search found nothing.')
        : this.finish(subtask, 'failed', note);
    if (this.setbacks.length > this.spec.replans || this.emptySearches >= EMPTY_SEARCHES_TO_GIVE_UP)
      return giveUp();

    await this.recall(`${dialogue.said[0]} ${subtask.text}`);
    const suggestion = await proposer.propose(subtask, this.contextOf(situation));
    if (suggestion === 'finished')
      return this.setbacks.length > 0 ? giveUp() : this.finish(subtask, 'done');
    if (suggestion === 'not-needed')
      return this.finish(subtask, 'degraded', 'Its condition did not hold.');
    if ('stop' in suggestion) return suggestion;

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
    if (!best) return giveUp();
    const { ranked, candidate } = best;
    const believed = (): Deliberation =>
      this.belief(
        suggestion.by,
        options.map((option) => option.ranked),
      );
    // A question costs the person a moment and risks nothing, so it need not pass the threshold.
    if (ranked.kind === 'ask') {
      situation.believe?.(believed());
      return this.askAbout(candidate, situation.step);
    }
    if (ranked.total >= this.spec.threshold) {
      this.setbacks.push(
        `${actionText(candidate.call)} was judged too risky: its expected free energy is ${ranked.total}.`,
      );
      return undefined;
    }
    if (
      candidate.call.tool === 'save_memory' &&
      this.plan?.subtasks.some(
        ({ state, note }) => state === 'degraded' && note.includes('search'),
      ) &&
      evidenceIn(log).length === 0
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

  private askAbout({ call, danger }: CandidateCall, step: number): Stop | undefined {
    const evidence = [
      `The agent puts the chance that this is not what you want at ${Math.round(danger * 100)}%.`,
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
    if (answer?.decision !== 'allow')
      this.setbacks.push(
        `The user did not want ${actionText(call)}. ${answer?.reply ?? ''}`.trim(),
      );
    return undefined;
  }

  private async recall(query: string): Promise<void> {
    this.recalled = (await this.semantic.recall(query)).map(({ text }) => text);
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
