/** Makes requests, with the records that they mean, by drawing until the rules say what is wanted. */
import { range, sort } from 'd3';
import { perObject } from '../../../../../core/memo';
import { at, Random } from '../../../../../core/random';
import { InputError } from '../../../../../core/schema/errors';
import { own, sorted, type Json, type JsonObject } from '../../../../../core/schema/json';
import {
  ancestorsOf,
  bindingsOf,
  entityNamed,
  isOwner,
  linkTo,
  writes,
  type Workflow,
  type WorkflowBinding,
  type WorkflowEntity,
  type WorkflowTool,
} from '../../../schema/workflow';
import { typeOf, type Request } from './calls';
import { Desk } from './desk';
import { parentsIn } from './records';
import { drawProps } from './values';

/** Draws for one request, and for one record's description. */
const [TRIES, DRAWS] = [200, 12];
/** So many tries take a tool's arguments from one place in their samples, which keeps a town with its postcode. */
const TRIES_IN_STEP = 20;

/** How many of these ids have to be found. An owner's is given. */
export function findable(workflow: Workflow, slots: WorkflowBinding[]): number {
  const owners = slots.filter(({ entity }) => isOwner(workflow, entityNamed(workflow, entity)));
  return slots.length - new Set(owners.map(({ entity }) => entity)).size;
}

/** A tool's bindings, parents first, with its lists of one length that is enough to reach DD. */
function slotsOf(workflow: Workflow, tool: WorkflowTool, dd: number): WorkflowBinding[] {
  const bindings = sort(bindingsOf(tool), ({ entity }) => ancestorsOf(workflow, entity).length);
  const lists = bindings.filter(({ isList }) => isList).length;
  const length = 1 + Math.max(0, Math.ceil((dd - findable(workflow, bindings)) / (lists || 1)));
  return bindings.flatMap((binding) =>
    binding.isList ? range(length).map(() => binding) : binding,
  );
}

/** One try at a request. All of its records hang from the same parents. */
class Draw {
  private readonly family: Map<string, string>;
  private readonly made: string[] = [];

  constructor(
    private readonly desk: Desk,
    private readonly tries: number,
  ) {
    this.family = new Map(desk.owners);
  }

  request(tool: WorkflowTool, dd: number, isDeclined: boolean): Request {
    const { desk } = this;
    const taken: string[] = [];
    for (const { entity } of slotsOf(desk.workflow, tool, dd)) {
      const owner = desk.owners.get(entity);
      taken.push(owner && !taken.includes(owner) ? owner : this.record(entity, taken));
    }
    // A rule about all the flights of a trip should not hold for want of any.
    for (const id of this.made) this.fillLists(id);
    const described = taken.filter((id) => !desk.isOwner(id)).slice(-dd);
    const slots = slotsOf(desk.workflow, tool, dd).map(({ arg, entity }, place) => {
      const id = at(taken, place);
      return { arg, entity, id, isDescribed: described.includes(id) };
    });
    return { number: desk.requests.length + 1, tool, slots, values: this.values(tool), isDeclined };
  }

  private record(name: string, taken: string[]): string {
    const { desk, family } = this;
    const entity = entityNamed(desk.workflow, name);
    const links = entity.belongsTo.map((parent) => [
      linkTo(parent),
      family.get(parent) ?? this.record(parent, taken),
    ]);
    const id = this.newOrShared(entity, Object.fromEntries(links), taken);
    if (!family.has(name)) family.set(name, id);
    if (isOwner(desk.workflow, entity) && !desk.owners.has(name)) desk.owners.set(name, id);
    return id;
  }

  /** Where every description is taken, requests share a record, as they may a way to pay. */
  private newOrShared(entity: WorkflowEntity, links: JsonObject, taken: string[]): string {
    const { desk } = this;
    const { records, random } = desk;
    const samplesOf = (field: string): Json[] =>
      own(entity.fields, field) ?? own(entity.details ?? {}, field) ?? [];
    for (let draw = 0; ; draw++) {
      const drawn = drawProps(entity, random, draw >= DRAWS / 2);
      const props = { ...this.echoed(drawn, samplesOf), ...links };
      if (records.countOf(entity, props) > 0 && draw < DRAWS) continue;
      const others = records.under(entity, parentsIn(entity, links));
      const free = others.filter((id) => !taken.includes(id));
      if (draw === DRAWS && free.length > 0) return random.choice(free);
      const id = desk.add(entity, props);
      this.made.push(id);
      return id;
    }
  }

  private fillLists(id: string): void {
    const { records } = this.desk;
    const link = { [linkTo(records.entityOf(id).name)]: id };
    for (const child of records.nestedIn(id))
      if (records.under(child, [id]).length === 0) this.newOrShared(child, link, []);
  }

  private values({ arguments: samples = {} }: WorkflowTool): JsonObject {
    const { random } = this.desk;
    const place = random.below(1_000_000);
    const drawn = sorted(Object.keys(samples)).map((arg) => {
      const all = samples[arg] ?? [];
      return [arg, this.tries < TRIES_IN_STEP ? at(all, place % all.length) : random.choice(all)];
    });
    return this.echoed(Object.fromEntries(drawn), (arg) => samples[arg] ?? []);
  }

  /** Rules often compare fields of one name, which chance would seldom make equal. So later tries copy some. */
  private echoed(drawn: JsonObject, samplesOf: (field: string) => Json[]): JsonObject {
    const { records, random, policy } = this.desk;
    if (this.tries < TRIES_IN_STEP) return drawn;
    const entries = Object.entries(drawn).map(([field, value]) => {
      const held = [...this.family.values()].flatMap((id) => {
        const other = own(records.propsOf(id), field);
        return samplesOf(field).some((one) => typeOf(one) === typeOf(other)) ? [other] : [];
      });
      const isCopied = held.length > 0 && policy.reads(field) && random.fraction() < 0.5;
      return [field, isCopied ? random.choice(held) : value];
    });
    return Object.fromEntries(entries);
  }
}

/** Whether a request for this tool was found, and added. */
function tryTool(desk: Desk, tool: WorkflowTool, dd: number, isDeclined: boolean): boolean {
  if (isDeclined && !desk.policy.covers(tool)) return false;
  return range(TRIES).some((tries) =>
    desk.attempt(() => {
      desk.requests = [...desk.requests, new Draw(desk, tries).request(tool, dd, isDeclined)];
    }),
  );
}

/**
 * The writes that can be made within the rules. No other is asked for, even to be declined: a rule that never
 * holds more likely misreads the records than forbids the tool.
 */
export const askableIn = perObject((workflow: Workflow): WorkflowTool[] =>
  workflow.tools.filter(
    (tool) =>
      writes(tool) &&
      ['a', 'b', 'c'].some((seed) =>
        tryTool(new Desk(workflow, Random.seeded(seed)), tool, 1, false),
      ),
  ),
);

/** Each has DD ids to find. Where no tool takes so many, they are spread over several requests. */
export function addRequests(desk: Desk, count: number, dd: number): void {
  const { workflow, random } = desk;
  const hopeless = new Set<string>();
  /** Gives how many ids it has to find. */
  const add = (left: number, isDeclined: boolean): number | undefined => {
    const reach = (tool: WorkflowTool): number =>
      Math.min(left, findable(workflow, slotsOf(workflow, tool, left)));
    for (const tool of sort(random.shuffled(askableIn(workflow)), (one) => -reach(one))) {
      const key = [tool.name, left, isDeclined].join();
      if (!hopeless.has(key) && tryTool(desk, tool, left, isDeclined)) return reach(tool) || left;
      hopeless.add(key);
    }
  };
  for (let made = 0; made < count; made++)
    for (let left = dd; left > 0;) {
      const isDeclined = random.fraction() < (workflow.declined ?? 0);
      const found = (isDeclined ? add(left, true) : undefined) ?? add(left, false);
      if (found === undefined)
        throw new InputError(
          'rules: No write could be made that obeys them. Give the records every field that the rules read, with sample values that can meet them.',
        );
      left -= found;
    }
}
