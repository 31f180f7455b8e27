import type { Subtask, SubtaskState } from '../schema/states';

export type SubtaskDraft = Pick<Subtask, 'id' | 'text' | 'after' | 'acts'>;

/** What is wrong with a plan, if anything. */
export function faultOf(drafts: SubtaskDraft[]): string | undefined {
  const ids = new Set(drafts.map(({ id }) => id));
  if (ids.size < drafts.length) return 'Two subtasks share an id.';
  const unknown = drafts.flatMap(({ after }) => after).find((id) => !ids.has(id));
  if (unknown !== undefined) return `A subtask comes after "${unknown}", which is not in the plan.`;
  const placed = new Set<string>();
  for (let before = -1; placed.size > before;) {
    before = placed.size;
    for (const { id, after } of drafts)
      if (after.every((other) => placed.has(other))) placed.add(id);
  }
  return placed.size < ids.size ? 'Some subtasks wait for each other in a circle.' : undefined;
}

/** A model can go on from a look-up that failed, but what depends on an action needs it done. */
const isSettled = ({ state, acts }: Subtask): boolean =>
  state === 'done' || state === 'degraded' || (state === 'failed' && acts === false);

/** A validated graph of subtasks. Its list is replaced and never changed, so beliefs can hold it. */
export class Plan {
  subtasks: Subtask[];

  constructor(drafts: SubtaskDraft[]) {
    this.subtasks = drafts.map((draft) => ({
      ...draft,
      state: 'pending',
      note: '',
    }));
  }

  /** The one under way, or else the first that is ready, which then is. */
  next(): Subtask | undefined {
    const isReady = ({ state, after }: Subtask): boolean =>
      state === 'pending' &&
      after.every((id) => this.subtasks.some((other) => other.id === id && isSettled(other)));
    const subtask =
      this.subtasks.find(({ state }) => state === 'active') ?? this.subtasks.find(isReady);
    if (subtask?.state === 'pending') this.mark(subtask.id, 'active');
    return subtask;
  }

  mark(id: string, state: SubtaskState, note?: string): void {
    this.subtasks = this.subtasks.map((subtask) =>
      subtask.id === id ? { ...subtask, state, note: note ?? subtask.note } : subtask,
    );
  }

  append(drafts: SubtaskDraft[]): void {
    this.subtasks = [...this.subtasks, ...new Plan(drafts).subtasks];
  }

  insertAfter(id: string, drafts: SubtaskDraft[], note: string): void {
    const added = new Plan(drafts).subtasks.map((subtask) => ({ ...subtask, note }));
    this.subtasks = this.subtasks.flatMap((subtask) =>
      subtask.id === id ? [subtask, ...added] : subtask,
    );
  }

  /** What never ran is never passed off as done. */
  close(note: string): void {
    for (const { id, state } of this.subtasks)
      if (state === 'pending' || state === 'active') this.mark(id, 'skipped', note);
  }
}
