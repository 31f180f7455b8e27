import type { Random } from '../../../../../core/random';
import type { JsonObject } from '../../../../../core/schema/json';
import type { ToolCall } from '../../../../../gate/schema/tools';
import { recordType } from '../../../schema/requests';
import type { Thing } from '../../../schema/state';
import type { Workflow, WorkflowEntity } from '../../../schema/workflow';
import { freeId } from '../records';
import { clashesAmong } from '../relations';
import { idsOf, type Request } from './calls';
import { policyOf, type Policy } from './policy';
import { parentsIn, Records } from './records';

/** A task in the making: its records and requests, changed only in ways that leave every request sound. */
export class Desk {
  readonly records: Records;
  readonly policy: Policy;
  /** In the order of their numbers. One is replaced, and never changed. */
  requests: Request[] = [];
  /** The numbers of those that are over. */
  readonly closed = new Set<number>();
  /** Every record that a request has meant. No other request is turned to one of these. */
  readonly meant = new Set<string>();
  /** By entity, the record that the task is about. */
  owners = new Map<string, string>();
  /** While an attempt is under way, what it has overwritten. */
  private overwritten: Map<string, Thing | undefined> | undefined;

  constructor(
    readonly workflow: Workflow,
    readonly random: Random,
  ) {
    this.records = new Records(workflow);
    this.policy = policyOf(workflow);
  }

  add(entity: WorkflowEntity, props: JsonObject): string {
    const id = freeId(entity, this.random, (one) => this.records.get(one) !== undefined);
    this.put(id, { type: recordType(entity.name), props });
    return id;
  }

  update(id: string, props: JsonObject): void {
    const thing = this.records.get(id);
    this.put(id, thing && { ...thing, props: { ...thing.props, ...props } });
  }

  remove(id: string): void {
    this.put(id, undefined);
  }

  replace(request: Request): void {
    this.requests = this.requests.with(request.number - 1, request);
  }

  isOwner(id: string): boolean {
    return [...this.owners.values()].includes(id);
  }

  /** Its records belong together, and the rules say of it what it was made for. */
  isSound(request: Request, earlier: ToolCall[] = []): boolean {
    const { workflow, records, policy } = this;
    return (
      clashesAmong(workflow, records.state, request.slots).length === 0 &&
      policy.judge(records, request, earlier) === (request.isDeclined ? 'forbidden' : 'allowed')
    );
  }

  /** Keeps an edit if every open request is sound after it, and otherwise undoes it. */
  attempt(edit: () => void): boolean {
    const { requests, records } = this;
    const owners = new Map(this.owners);
    const overwritten = (this.overwritten = new Map<string, Thing | undefined>());
    edit();
    this.overwritten = undefined;

    const touched = new Set([...overwritten].flatMap(([id, old]) => this.touchedBy(id, old)));
    const changed = this.requests.filter((request) => !requests.includes(request));
    const affected = requests.filter(
      (request) =>
        this.requests.includes(request) &&
        records.lineageOf(idsOf(request)).some((id) => touched.has(id)),
    );
    if (
      [...changed, ...affected].every((one) => this.closed.has(one.number) || this.isSound(one))
    ) {
      for (const request of changed)
        for (const id of records.lineageOf(idsOf(request))) this.meant.add(id);
      return true;
    }
    for (const [id, old] of overwritten) records.set(id, old);
    [this.requests, this.owners] = [requests, owners];
    return false;
  }

  /** Whether a rule reads the list that its records are in, so that even a look-alike matters. */
  isWatched({ within }: WorkflowEntity): boolean {
    return within !== undefined && this.policy.reads(within);
  }

  private touchedBy(id: string, old: Thing | undefined): string[] {
    const holders = [old, this.records.get(id)].flatMap((thing) => {
      const entity = this.workflow.entities.find(({ name }) => recordType(name) === thing?.type);
      return entity && thing && this.isWatched(entity) ? parentsIn(entity, thing.props) : [];
    });
    return [id, ...holders];
  }

  private put(id: string, thing: Thing | undefined): void {
    if (this.overwritten?.has(id) === false) this.overwritten.set(id, this.records.get(id));
    this.records.set(id, thing);
  }
}
