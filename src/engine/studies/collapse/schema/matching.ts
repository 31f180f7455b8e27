/** Finds the records that a request means. On the truth that is the answer key, and on a belief the best guess. */
import { greatest, groups } from 'd3';
import { own } from '../../../core/schema/json';
import { CALLS, entityOfRecord, entityOfWant, wantsFor } from './requests';
import { textOf, type WorldState } from './state';
import { bindingsOf, toolNamed, type Workflow } from './workflow';

/** The action that names one record, in a slice of a task. */
export const PICK = 'pick';

export class Matcher {
  private readonly found = new Map<string, string | undefined>();

  /** `guess` settles a tie, which the truth never has. */
  constructor(
    private readonly state: WorldState,
    private readonly guess: (ids: string[]) => string | undefined = ([first]) => first,
  ) {}

  /** Anything but a want stands for itself. Undefined when the state rules out every record. */
  readonly idOf = (want: string): string | undefined => {
    if (!entityOfWant(this.state, want)) return want;
    if (!this.found.has(want))
      this.found.set(want, textOf(this.state, want, 'id') || this.search(want));
    return this.found.get(want);
  };

  /** The call that carries out a request, if all that it takes is known. */
  callFor(workflow: Workflow, request: string): string | undefined {
    const name = textOf(this.state, request, CALLS);
    const tool = toolNamed(workflow, name);
    const args = tool ? bindingsOf(tool).map(({ arg }) => arg) : name === PICK ? ['record'] : [];
    const wants = args.map((arg) => wantsFor(this.state, request, arg));
    const ids = wants.flat().map(this.idOf);
    const isWhole =
      args.length > 0 && wants.every(({ length }) => length > 0) && ids.every(Boolean);
    return isWhole ? `${name}(${ids.join(', ')})` : undefined;
  }

  /** Of the records that no condition rules out, one that is known to meet the most. */
  private search(want: string): string | undefined {
    const { state } = this;
    const entity = entityOfWant(state, want);
    const conditions = Object.entries(own(state.objects, want)?.props ?? {}).map(
      ([name, value]) => [name, this.idOf(String(value))] as const,
    );
    if (conditions.some(([, value]) => value === undefined)) return undefined;
    const possible = Object.keys(state.objects).filter(
      (id) =>
        entityOfRecord(state, id) === entity &&
        conditions.every(([name, value]) => ['', value].includes(textOf(state, id, name))),
    );
    const byMet = groups(
      possible,
      (id) => conditions.filter(([name]) => textOf(state, id, name)).length,
    );
    const best = greatest(byMet, ([met]) => met);
    return best && this.guess(best[1]);
  }
}
