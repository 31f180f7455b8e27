/** Preconditions that are guessed from what held whenever a tool was used in a passing trace. */
import { entryOf } from '../../../core/maps';
import type { CallMessage } from '../../../core/schema/conversation';
import { own, type JsonObject } from '../../../core/schema/json';
import type { Rule } from '../../../gate/schema/rules';
import { idsGiven, type IdArgument } from './bindings';
import type { Sighting } from './observed-records';

/** A field with more values is a name or an amount, and no state. */
const MOST_STATES = 8;
const FEWEST_RECORDS = 3;
/** How unlikely it must be that so many records agree by chance. */
const CHANCE = 0.01;
const PLAIN_NAME = /^[A-Za-z]\w{0,59}$/;

export class Preconditions {
  /** By entity and id, each record as it was first read. */
  private readonly read = new Map<string, Map<string, JsonObject>>();
  /** By id, the records that an argument was given, as they stood before the write. */
  private readonly written = new Map<IdArgument, Map<string, JsonObject>>();

  constructor(
    private readonly bindings: IdArgument[],
    private readonly writing: Set<string>,
  ) {}

  noteTrace(steps: { call: CallMessage; shown: Sighting[] }[], hasPassed: boolean): void {
    const latest = new Map<string, JsonObject>();
    for (const { call, shown } of steps) {
      const isWrite = this.writing.has(call.tool);
      const bound = this.bindings.filter(({ tool }) => isWrite && hasPassed && tool === call.tool);
      for (const binding of bound)
        for (const id of idsGiven(call.args, binding)) {
          const record = latest.get(`${binding.entity} ${id}`);
          if (record) entryOf(this.written, binding, new Map()).set(id, record);
        }
      for (const { entity, record, idField } of shown) {
        if (!idField) continue;
        const id = String(record[idField]);
        latest.set(`${entity} ${id}`, { ...latest.get(`${entity} ${id}`), ...record });
        if (!isWrite) entryOf(entryOf(this.read, entity, new Map()), id, record);
      }
    }
  }

  rulesFor(tool: string, isField: (field: string) => boolean): Rule[] {
    const bound = this.bindings.filter(
      ({ tool: other, arg, member }) => other === tool && !member && PLAIN_NAME.test(arg),
    );
    return bound.flatMap((binding) => {
      const { arg, entity } = binding;
      const records = [...(this.written.get(binding)?.values() ?? [])];
      const all = [...(this.read.get(entity)?.values() ?? [])];
      if (records.length < FEWEST_RECORDS) return [];
      return Object.entries(records[0] ?? {}).flatMap(([field, value]): Rule | [] => {
        const states = all.flatMap((record) => own(record, field) ?? []);
        const share = states.filter((state) => state === value).length / states.length;
        const isTelling =
          (typeof value === 'string' || typeof value === 'boolean') &&
          PLAIN_NAME.test(field) &&
          isField(field) &&
          new Set(states).size <= MOST_STATES &&
          records.every((record) => own(record, field) === value) &&
          share ** records.length < CHANCE;
        if (!isTelling) return [];
        const test = (id: string): string => `record(${id}).${field} == ${JSON.stringify(value)}`;
        return {
          id: `${tool}-${arg}-${field}`.slice(-100),
          tool,
          require: binding.isList ? `args.${arg}.all(one, ${test('one')})` : test(`args.${arg}`),
          message: `The ${field} of ${binding.isList ? 'each' : 'the'} ${entity} must be ${JSON.stringify(value)}.`,
        };
      });
    });
  }
}
