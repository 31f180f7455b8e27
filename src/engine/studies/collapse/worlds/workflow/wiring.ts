import { own } from '../../../../core/schema/json';
import { PICK } from '../../schema/matching';
import {
  CALLS,
  entityOfRecord,
  entityOfWant,
  recordsIn,
  REQUEST,
  wantsBehind,
  wantsIn,
} from '../../schema/requests';
import { EMPTY_STATE, onlyThings, textOf, type Thing, type WorldState } from '../../schema/state';
import { toolNamed, writes, type Workflow } from '../../schema/workflow';
import type { Need, Wiring } from '../kind';
import { briefJob } from './briefing';
import { boundBy, clashesAmong, readFor } from './relations';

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

export function wiringOf(workflow: Workflow): Wiring {
  return {
    brief: (slice) => briefJob(workflow, slice),
    resourcesIn: recordsIn,

    objections(known, call) {
      const tool = toolNamed(workflow, call.verb);
      const bound = (tool && writes(tool) && boundBy(tool, call)) || [];
      const given = wantsIn(known).map((want) => textOf(known, want, 'id'));
      const strays = bound.flatMap(({ id, entity }) => {
        const actual = entityOfRecord(known, id);
        if (actual)
          return actual === entity ? [] : `${id} is a record of ${actual}, not of ${entity}.`;
        return given.includes(id) ? [] : `${id} is in no request and no result.`;
      });
      return strays.length > 0 ? strays : clashesAmong(workflow, known, bound);
    },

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
