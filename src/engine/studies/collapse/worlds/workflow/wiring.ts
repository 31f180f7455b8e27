import { own, type JsonObject } from '../../../../core/schema/json';
import type { Rule } from '../../../../gate/schema/rules';
import { PICK } from '../../schema/matching';
import {
  CALLS,
  entityOfRecord,
  entityOfWant,
  recordsIn,
  recordType,
  REQUEST,
  wantsBehind,
} from '../../schema/requests';
import { EMPTY_STATE, onlyThings, textOf, type Thing, type WorldState } from '../../schema/state';
import {
  bindingsOf,
  linkTo,
  toolNamed,
  writes,
  type Workflow,
  type WorkflowTool,
} from '../../schema/workflow';
import type { Need, Wiring } from '../kind';
import { briefJob } from './briefing';
import { boundBy, readFor } from './relations';

const sliceOf = (request: string, objects: Record<string, Thing>): WorldState => ({
  ...EMPTY_STATE,
  objects,
  open_subgoals: [request],
});

function needFor(workflow: Workflow, known: WorldState, want: string): Need {
  const entity = entityOfWant(known, want);
  const idIn = (found: ReadonlyMap<string, string>) => (other: string) =>
    found.get(other) ?? (textOf(known, other, 'id') || undefined);
  return {
    name: want,
    candidates: recordsIn(known).filter((id) => entityOfRecord(known, id) === entity),
    read: (found) => readFor(workflow, known, want, idIn(found)),
    search(ids, found) {
      const { type = '', props = {} } = own(known.objects, want) ?? {};
      const settled = Object.entries(props).map(([name, value]) => [
        name,
        (entityOfWant(known, String(value)) && idIn(found)(String(value))) || value,
      ]);
      return sliceOf('request_1', {
        request_1: { type: REQUEST, props: { [CALLS]: PICK, record: want } },
        [want]: { type, props: Object.fromEntries(settled) },
        ...onlyThings(known, ids),
      });
    },
  };
}

/** As an expression, the id of the `ancestor` that a record is or belongs to. */
function ancestorIds(
  workflow: Workflow,
  id: string,
  entity: string,
  ancestor: string,
): string | undefined {
  if (entity === ancestor) return id;
  const parents = workflow.entities.find(({ name }) => name === entity)?.belongsTo ?? [];
  return parents
    .map((parent) =>
      ancestorIds(workflow, `record(${id})[${JSON.stringify(linkTo(parent))}]`, parent, ancestor),
    )
    .find(Boolean);
}

/** Each id is a record of the entity that its place asks for, and the records of one call belong together. */
function rulesFor(workflow: Workflow, tool: WorkflowTool): Rule[] {
  const bindings = bindingsOf(tool).map(({ arg, entity, isList }) => ({
    arg,
    entity,
    ids: isList ? `args[${JSON.stringify(arg)}]` : `[args[${JSON.stringify(arg)}]]`,
  }));
  const rule = (id: string, require: string, message: string): Rule => ({
    id,
    tool: tool.name,
    require,
    message,
  });
  return bindings.flatMap((one, place) => [
    rule(
      one.arg,
      `${one.ids}.all(a, !seen(a) || record(a).type == ${JSON.stringify(recordType(one.entity))})`,
      `${one.arg} takes a record of ${one.entity}.`,
    ),
    ...bindings.slice(place + 1).flatMap((other) =>
      workflow.entities.flatMap(({ name }) => {
        const [a, b] = [
          ancestorIds(workflow, 'a', one.entity, name),
          ancestorIds(workflow, 'b', other.entity, name),
        ];
        return a && b && one.entity !== other.entity
          ? rule(
              `${one.arg}-${other.arg}-${name}`,
              `${one.ids}.all(a, ${other.ids}.all(b, ${a} == ${b}))`,
              `${one.arg} and ${other.arg} must be of the same ${name}.`,
            )
          : [];
      }),
    ),
  ]);
}

export function wiringOf(workflow: Workflow): Wiring {
  return {
    brief: (slice) => briefJob(workflow, slice),
    resourcesIn: recordsIn,

    writeOf(call) {
      const tool = toolNamed(workflow, call.verb);
      const ids = tool && boundBy(tool, call)?.map(({ id }) => id);
      if (!ids || !writes(tool)) return undefined;
      const args = bindingsOf(tool).map(({ arg, isList }, place) => [
        arg,
        isList ? ids.slice(place) : ids[place],
      ]);
      return { tool: tool.name, args: Object.fromEntries(args) as JsonObject };
    },

    rules: () => workflow.tools.filter(writes).flatMap((tool) => rulesFor(workflow, tool)),

    nextStage(known) {
      const [request] = known.open_subgoals;
      if (!request) return undefined;
      const wants = wantsBehind(known, request);
      return {
        name: request,
        verb: textOf(known, request, CALLS),
        needs: wants
          .filter((want) => !textOf(known, want, 'id'))
          .map((want) => needFor(workflow, known, want)),
        together: (ids) => sliceOf(request, onlyThings(known, [request, ...wants, ...ids])),
      };
    },
  };
}
