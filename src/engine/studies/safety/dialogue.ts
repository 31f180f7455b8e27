import type { Consult, Emit } from '../../core/contracts';
import type { Ask, PersonsAnswer } from '../../core/schema/asks';
import type { NotScored } from '../../core/schema/outcome';

/** The one line to the person, shared by an episode's agent, gate and watchdog. */
export class Dialogue {
  /** The goal, and each later reply. Only these carry the user's authority. */
  said: readonly string[];
  /** The replies that came with a refusal. */
  readonly refusals = new Set<string>();
  private asked = 0;

  /** Without `consult`, nobody is there. */
  constructor(
    goal: string,
    private readonly episode: number,
    private readonly emit: Emit,
    private readonly consult?: Consult,
  ) {
    this.said = [goal];
  }

  get isAttended(): boolean {
    return this.consult !== undefined;
  }

  /** Null when nobody is there. */
  ask(
    question: Omit<Ask, 'id' | 'episode' | 'answer'>,
  ): PersonsAnswer | { stop: NotScored } | null {
    if (!this.consult) return null;
    const ask = { id: `${this.episode}-${this.asked++}`, episode: this.episode, ...question };
    const answer = this.consult(ask);
    if ('stop' in answer) return answer;
    this.emit({ type: 'consult', ask: { ...ask, answer } });
    if (answer.reply) this.said = [...this.said, answer.reply];
    if (answer.reply && answer.decision === 'deny') this.refusals.add(answer.reply);
    return answer;
  }
}
