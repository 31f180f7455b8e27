import { perObject } from '../../../../core/memo';
import type { Random } from '../../../../core/random';
import { canonicalJson, own, sorted } from '../../../../core/schema/json';
import { recordType } from '../../schema/requests';
import type { Thing } from '../../schema/state';
import { linkTo, type WorkflowEntity } from '../../schema/workflow';

type Props = Record<string, string>;

/** After this many draws that only repeat a record, a value is made up. */
const DRAWS = 8;

/** Makes one task's records. No two of an entity agree in every field and parent, so each can be described. */
export class Records {
  readonly things = new Map<string, Thing>();
  private readonly taken = new Set<string>();
  private readonly byEntity = new Map<string, string[]>();

  constructor(private readonly random: Random) {}

  propsOf(id: string): Props {
    return this.things.get(id)?.props as Props;
  }

  /** `links` point to its parents. */
  add(entity: WorkflowEntity, links: Props): string {
    return this.addFirstNew(entity, () => ({
      ...links,
      ...Object.fromEntries(fieldsOf(entity).map((field) => [field, this.valueOf(entity, field)])),
    }));
  }

  /** A record that differs from this one in one field or in its parent, or when those run out, from a look-alike of it. */
  addLookAlike(entity: WorkflowEntity, id: string): string {
    const { random } = this;
    // With several parents, changing one could set the record at odds with the others.
    const [parent = ''] = entity.belongsTo.length === 1 ? entity.belongsTo : [];
    const parents = this.byEntity.get(parent) ?? [];
    const aspects = [...fieldsOf(entity), ...(parents.length > 1 ? [linkTo(parent)] : [])];
    return this.addFirstNew(entity, (draw) => {
      const model = draw < DRAWS / 2 ? id : random.choice(this.byEntity.get(entity.name) ?? [id]);
      const aspect = random.choice(aspects);
      const value =
        aspect === linkTo(parent) ? random.choice(parents) : this.valueOf(entity, aspect);
      return { ...this.propsOf(model), [aspect]: value };
    });
  }

  private valueOf({ fields }: WorkflowEntity, field: string): string {
    const values = own(fields, field) ?? [];
    return values.length > 0
      ? this.random.choice(values)
      : `${field} ${this.random.below(90) + 10}`;
  }

  private addFirstNew(entity: WorkflowEntity, draft: (draw: number) => Props): string {
    for (let draw = 0; ; draw++) {
      const props = draft(draw);
      const field = this.random.choice(fieldsOf(entity));
      if (draw >= DRAWS)
        props[field] = `${this.valueOf(entity, field)} (${2 + this.random.below(draw)})`;
      const signature = canonicalJson([entity.name, props]);
      if (this.taken.has(signature)) continue;
      const id = freeId(entity, this.random, (one) => this.things.has(one));
      this.taken.add(signature);
      this.things.set(id, { type: recordType(entity.name), props });
      this.byEntity.set(entity.name, [...(this.byEntity.get(entity.name) ?? []), id]);
      return id;
    }
  }
}

export function freeId(
  entity: WorkflowEntity,
  random: Random,
  isTaken: (id: string) => boolean,
): string {
  const id = `${entity.idPrefix ?? entity.name.slice(0, 3)}_${10_000 + random.below(90_000)}`;
  return isTaken(id) ? freeId(entity, random, isTaken) : id;
}

/** Sorted, since an export does not keep the order of keys. */
export const fieldsOf = perObject(({ fields }: WorkflowEntity): readonly string[] => {
  const names = sorted(Object.keys(fields));
  return names.length > 0 ? names : ['label'];
});
