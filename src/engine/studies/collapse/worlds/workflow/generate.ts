/** From a workflow and a load to a task: requests, the records that they mean, and look-alikes of those. */
import { least, range, sort } from 'd3';
import { at, type Random } from '../../../../core/random';
import { byCodePoint } from '../../../../core/schema/json';
import { CALLS, REQUEST, wantType } from '../../schema/requests';
import type { Thing } from '../../schema/state';
import type { Task } from '../../schema/task';
import {
  ancestorsOf,
  bindingsOf,
  entityNamed,
  linkTo,
  writes,
  type WorkflowBinding,
  type Workflow,
  type WorkflowTool,
} from '../../schema/workflow';
import { Records } from './records';

/** One in so many look-alikes is of a record whose id is given, so that there are wrong parents to belong to. */
const WRONG_PARENT_EVERY = 8;

/** A tool's bindings, with its list as long as it takes to reach DD. */
function slotsOf(tool: WorkflowTool, dd: number): WorkflowBinding[] {
  const bindings = bindingsOf(tool);
  return bindings.flatMap((binding) =>
    binding.isList ? range(Math.max(1, dd - bindings.length + 1)).map(() => binding) : binding,
  );
}

/** A tool with DD bindings, or else the nearest with more, or else the largest. */
function toolFor({ tools }: Workflow, dd: number, random: Random): WorkflowTool {
  const misfit = (tool: WorkflowTool): number => {
    const spare = slotsOf(tool, dd).length - dd;
    return spare >= 0 ? spare : 100 - spare;
  };
  const shuffled = random.shuffled(tools.filter(writes));
  return least(shuffled, misfit) ?? at(shuffled, 0);
}

class TaskMaker {
  readonly records: Records;
  readonly asked = new Map<string, Thing>();
  readonly meant: { entity: string; id: string; isDescribed: boolean }[] = [];
  private requests = 0;

  constructor(
    private readonly workflow: Workflow,
    private readonly random: Random,
  ) {
    this.records = new Records(random);
  }

  /** Describes up to `dd` of a call's records, and gives the others by id. Returns how many it described. */
  addRequest(dd: number): number {
    const tool = toolFor(this.workflow, dd, this.random);
    const slots = sort(
      slotsOf(tool, dd),
      ({ entity }) => ancestorsOf(this.workflow, entity).length,
    );
    const family = new Map<string, { want: string; id: string }>();
    const wants = slots.map(({ entity }, index) =>
      this.addWant(entity, index >= slots.length - dd, family),
    );
    const args = bindingsOf(tool).map(({ arg }) => [
      arg,
      wants.filter((_, index) => slots[index]?.arg === arg).join(' '),
    ]);
    this.asked.set(`request_${++this.requests}`, {
      type: REQUEST,
      props: { [CALLS]: tool.name, ...Object.fromEntries(args) },
    });
    return Math.min(dd, slots.length);
  }

  /** All of a request's records hang from the same parents, which `family` holds by entity. */
  private addWant(
    name: string,
    isDescribed: boolean,
    family: Map<string, { want: string; id: string }>,
  ): string {
    const entity = entityNamed(this.workflow, name);
    for (const parent of entity.belongsTo)
      if (!family.has(parent)) this.addWant(parent, false, family);
    const links = (by: 'want' | 'id'): Record<string, string> =>
      Object.fromEntries(
        entity.belongsTo.map((parent) => [linkTo(parent), family.get(parent)?.[by] ?? '']),
      );

    const id = this.records.add(entity, links('id'));
    const want = `want_${this.meant.push({ entity: name, id, isDescribed })}`;
    this.asked.set(want, {
      type: wantType(name),
      props: { ...(isDescribed ? this.records.propsOf(id) : { id }), ...links('want') },
    });
    if (!family.has(name)) family.set(name, { want, id });
    return want;
  }
}

/** There are SC records, or as many as the requests mean if that is more. */
export function generateThings(
  workflow: Workflow,
  { sc, dd }: Task,
  random: Random,
): Record<string, Thing> {
  const maker = new TaskMaker(workflow, random);
  for (let request = 0; request < workflow.requests; request++)
    for (let left = dd; left > 0;) left -= maker.addRequest(left);

  const { records, asked, meant } = maker;
  const described = meant.filter(({ isDescribed }) => isDescribed);
  for (let made = 1; records.things.size < sc; made++) {
    const { entity, id } =
      made % WRONG_PARENT_EVERY === 0
        ? random.choice(meant)
        : at(described, made % described.length);
    records.addLookAlike(entityNamed(workflow, entity), id);
  }
  // The order of making would tell the real records from their look-alikes.
  return Object.fromEntries([...asked, ...records.things].sort(([a], [b]) => byCodePoint(a, b)));
}
