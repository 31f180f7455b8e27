import { rollup } from 'd3';
import { entryOf } from '../../../../../core/maps';
import { own, sorted, type JsonObject } from '../../../../../core/schema/json';
import { recordsIn, recordType } from '../../../schema/requests';
import { EMPTY_STATE, type Thing, type WorldState } from '../../../schema/state';
import {
  entityNamed,
  idFieldOf,
  linkTo,
  type Workflow,
  type WorkflowEntity,
} from '../../../schema/workflow';
import { fieldsOf } from '../records';
import { lineageOf } from '../relations';

/** A task's records as they stand at one moment, indexed by parent and by description. */
export class Records {
  readonly state: WorldState = { ...EMPTY_STATE, objects: {} };
  size = 0;
  private readonly byType: Map<string, WorkflowEntity>;
  private readonly families = new Map<string, Set<string>>();
  /** Counted when first asked for, since only the making of a task asks. */
  private descriptions: Map<string, number> | undefined;

  constructor(
    readonly workflow: Workflow,
    from: WorldState = EMPTY_STATE,
  ) {
    this.byType = new Map(workflow.entities.map((one) => [recordType(one.name), one]));
    for (const id of recordsIn(from)) this.set(id, from.objects[id]);
  }

  get(id: string): Thing | undefined {
    return own(this.state.objects, id);
  }

  /** Undefined removes it. */
  set(id: string, thing: Thing | undefined): void {
    if (this.get(id)) this.index(id, -1);
    if (thing) this.state.objects[id] = thing;
    else Reflect.deleteProperty(this.state.objects, id);
    if (thing) this.index(id, 1);
  }

  entityOf(id: string): WorkflowEntity {
    const entity = this.byType.get(this.get(id)?.type ?? '');
    if (!entity) throw new Error(`There is no record ${id}`);
    return entity;
  }

  propsOf(id: string): JsonObject {
    return this.get(id)?.props ?? {};
  }

  parentsOf(id: string): string[] {
    return parentsIn(this.entityOf(id), this.propsOf(id));
  }

  /** These records and all that they belong to. */
  lineageOf(ids: string[]): string[] {
    const all = ids.flatMap((id) => lineageOf(this.workflow, this.state, id).reverse());
    return [...new Set(all.map(({ id }) => id))];
  }

  /** The records of an entity that have just these parents. */
  under({ name }: WorkflowEntity, parents: string[]): string[] {
    return [...(this.families.get([name, ...parents].join()) ?? [])];
  }

  siblingsOf(id: string): string[] {
    return this.under(this.entityOf(id), this.parentsOf(id)).filter((other) => other !== id);
  }

  /** How many records have these fields and parents. */
  countOf(entity: WorkflowEntity, props: JsonObject): number {
    this.descriptions ??= rollup(
      Object.keys(this.state.objects),
      ({ length }) => length,
      (id) => descriptionKey(this.entityOf(id), this.propsOf(id)),
    );
    return this.descriptions.get(descriptionKey(entity, props)) ?? 0;
  }

  /** Whether its fields and parents tell it from every other. */
  isDistinct(id: string): boolean {
    return this.countOf(this.entityOf(id), this.propsOf(id)) === 1;
  }

  /** The entities whose records are listed inside this one. */
  nestedIn(id: string): WorkflowEntity[] {
    const { name } = this.entityOf(id);
    return this.workflow.entities.filter(
      ({ within, belongsTo }) => within && belongsTo[0] === name,
    );
  }

  /** A record as a tool shows it. Nested lists that `isWanted` rejects are left out. */
  viewOf(id: string, isWanted: (field: string) => boolean = () => true): JsonObject {
    const [entity, props] = [this.entityOf(id), this.propsOf(id)];
    const links = entity.belongsTo.map((parent) => [
      idFieldOf(entityNamed(this.workflow, parent)),
      props[linkTo(parent)],
    ]);
    const held = [...fieldsOf(entity), ...sorted(Object.keys(entity.details ?? {}))];
    const nested = this.nestedIn(id)
      .filter(({ within = '' }) => isWanted(within))
      .map((child) => {
        const ids = this.under(child, [id]).sort();
        const views = ids.map((one) => [one, this.viewOf(one, isWanted)] as const);
        return [
          child.within,
          child.keyed ? Object.fromEntries(views) : views.map(([, view]) => view),
        ];
      });
    const all = [[idFieldOf(entity), id], ...links, ...held.map((key) => [key, props[key]])];
    return Object.fromEntries([...all, ...nested].filter(([, value]) => value !== undefined));
  }

  /** In the order of their ids, since that of their making would tell the meant from their look-alikes. */
  snapshot(): Record<string, Thing> {
    const { objects } = this.state;
    return Object.fromEntries(
      Object.keys(objects)
        .sort()
        .map((id) => [id, objects[id] as Thing]),
    );
  }

  private index(id: string, step: 1 | -1): void {
    const [entity, props] = [this.entityOf(id), this.propsOf(id)];
    const key = [entity.name, ...parentsIn(entity, props)].join();
    entryOf(this.families, key, new Set())[step > 0 ? 'add' : 'delete'](id);
    this.size += step;
    if (!this.descriptions) return;
    const description = descriptionKey(entity, props);
    this.descriptions.set(description, (this.descriptions.get(description) ?? 0) + step);
  }
}

export function parentsIn({ belongsTo }: WorkflowEntity, props: JsonObject): string[] {
  return belongsTo.map((parent) => String(props[linkTo(parent)]));
}

/** Letter case does not tell two records apart, since a sentence may change it. */
function descriptionKey(entity: WorkflowEntity, props: JsonObject): string {
  const values = fieldsOf(entity).map((field) => String(props[field]).toLowerCase());
  return JSON.stringify([entity.name, parentsIn(entity, props), values]);
}
