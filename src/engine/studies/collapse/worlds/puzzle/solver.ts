/**
 * Conditions never conflict, so in a static world the shortest plan is the shortest tour of the
 * rooms with tasks. Mutation may undo some tasks; the subgoals that this leaves are timed.
 */
import type { Mutation } from '../../schema/task';
import type { Simulation } from '../symbolic/simulation';
import { least, planTour, tourLength } from '../symbolic/tour';
import { actionFor, isVolatile, readCondition, type Condition } from './conditions';
import { containerOf, openSubgoals, roomOf, unmetConditions, type Puzzle } from './state';

export function solvePuzzle(simulation: Simulation<Puzzle>): string[] {
  // Under heavy mutation it can pay to leave lids and switches out of the tour.
  const plans = [true, false].map((withVolatile) => {
    const solver = new Solver(simulation.fork());
    solver.tourRooms((condition) => withVolatile || !isVolatile(condition));
    while (openSubgoals(solver.puzzle).length > 0) solver.timeNextSubgoal();
    return solver.plan;
  });
  return least(plans, (plan) => plan.length) ?? [];
}

/** A finish for each subgoal, an action for each task, and the walk that the farthest needs. */
export function fewestSteps(puzzle: Puzzle, mutation: Mutation): number {
  const { layout, room } = puzzle;
  const subgoals = openSubgoals(puzzle);
  const unmet = new Set(subgoals.flatMap((subgoal) => unmetConditions(puzzle, subgoal)));
  // A mutation may meet a volatile condition for free.
  const tasks = [...unmet]
    .map(readCondition)
    .filter((task) => mutation === 'static' || !isVolatile(task));
  const rooms = new Set(
    tasks.map(({ id }) => roomOf(layout, id)).filter((other) => other !== room),
  );
  const moves = Math.max(
    rooms.size,
    ...Array.from(rooms, (other) => layout.map.distance(room, other)),
  );
  return subgoals.length + tasks.filter(actionFor).length + moves;
}

class Solver {
  readonly plan: string[] = [];

  constructor(private readonly simulation: Simulation<Puzzle>) {}

  get puzzle(): Puzzle {
    return this.simulation.state;
  }

  /** Tours the rooms with wanted conditions, finishing subgoals as they become ready. */
  tourRooms(wanted: (condition: Condition) => boolean): void {
    const { layout } = this.puzzle;
    const all = [...layout.subgoals]
      .flatMap(([subgoal, conditions]) =>
        conditions.map((text) => {
          const { kind, id } = readCondition(text);
          return { kind, id, text, subgoal, room: roomOf(layout, id) };
        }),
      )
      .filter(wanted);
    const isDue = ({ text, subgoal }: (typeof all)[number]): boolean =>
      !this.puzzle.holds.has(text) && !this.puzzle.completed.has(subgoal);
    const tasksIn = (room: string): Condition[] =>
      all.filter((task) => task.room === room && isDue(task));
    const workHere = (): void => {
      this.finishReady();
      // One try each, because a mutation could undo the same task for ever.
      for (const task of tasksIn(this.puzzle.room)) this.meet(task);
    };

    workHere();
    const rooms = all.filter(isDue).map(({ room }) => room);
    for (const stop of planTour(layout.map, this.puzzle.room, rooms)) {
      if (tasksIn(stop).length > 0) this.walk(stop, workHere);
    }
  }

  /**
   * Mutations do not depend on actions, and toggles commute. So waiting on a fork shows which
   * conditions will be unmet at each later time, and toggling each of those once puts them right.
   */
  timeNextSubgoal(): void {
    const { layout, room } = this.puzzle;
    const future = this.simulation.fork();
    const tours = new Map<string, string[]>();
    for (let wait = 0; ; wait++, future.play('noop')) {
      for (const subgoal of openSubgoals(this.puzzle)) {
        const texts = unmetConditions(future.state, subgoal);
        if (texts.length > wait) continue;
        const unmet = texts.map(readCondition);
        const stops = unmet.map(({ id }) => roomOf(layout, id));
        const tour = tours.get(stops.join()) ?? planTour(layout.map, room, stops);
        tours.set(stops.join(), tour);
        if (tourLength(layout.map, room, tour) + unmet.length > wait) continue;

        const due = this.plan.length + wait;
        for (const stop of tour) {
          this.walk(stop);
          for (const condition of unmet) {
            if (roomOf(layout, condition.id) === stop) this.toggle(condition);
          }
        }
        while (this.plan.length < due) this.play('noop');
        return this.play(`finish_subgoal(${subgoal})`);
      }
    }
  }

  private meet(condition: Condition): void {
    const met = (): boolean => this.puzzle.holds.has(`${condition.kind}(${condition.id})`);
    const container = containerOf(this.puzzle.layout, condition.id);
    while (container && !met() && !this.puzzle.holds.has(`open(${container})`)) {
      this.play(`open(${container})`);
    }
    if (!met()) this.toggle(condition);
    this.finishReady();
  }

  private toggle(condition: Condition): void {
    const isOpen = this.puzzle.holds.has(`open(${condition.id})`);
    this.play(isOpen ? `close(${condition.id})` : (actionFor(condition) ?? 'noop'));
  }

  private finishReady(): void {
    const { layout, holds } = this.puzzle;
    const ready = openSubgoals(this.puzzle).find((subgoal) =>
      layout.subgoals.get(subgoal)?.every((text) => holds.has(text)),
    );
    if (ready === undefined) return;
    this.play(`finish_subgoal(${ready})`);
    this.finishReady();
  }

  private walk(to: string, onEntering?: () => void): void {
    for (const room of this.puzzle.layout.map.path(this.puzzle.room, to)) {
      this.play(`go(${room})`);
      onEntering?.();
    }
  }

  private play(action: string): void {
    if (openSubgoals(this.puzzle).length === 0) return;
    const { valid, reason } = this.simulation.play(action);
    if (!valid) throw new Error(`The solver chose ${action}, which is invalid: ${reason}`);
    this.plan.push(action);
  }
}
