/** The playbooks, scenarios, documents and traces in the files given as `--with`. */
import { at } from '../engine/core/random';
import { InputError } from '../engine/core/schema/errors';
import { byCodePoint } from '../engine/core/schema/json';
import { idOfPlaybook } from '../engine/playbook/formats/format';
import type { Playbook } from '../engine/playbook/schema/playbook';
import type { EpisodeContext } from '../engine/run/study';
import { byTitle, idOfItem } from '../engine/studies/items';
import type { Library } from '../engine/studies/materials';
import type { WholeItem } from '../engine/studies/schema/items';
import { TraceIntake } from '../engine/traces/intake';
import { contentIdOf } from '../engine/traces/schema/ids';
import type { Trace, TraceSetContent } from '../engine/traces/schema/trace';
import { DISCARDING, readInto } from './inputs';

/** Everything has the id that the page would give it. */
export async function readLibrary(
  paths: string[],
): Promise<Library & Pick<EpisodeContext, 'loadTrace'>> {
  const playbooks = new Map<string, Playbook>();
  const items = new Map<string, WholeItem>();
  const sets = new Map<string, { set: TraceSetContent; traces: Trace[] }>();
  let [intake, traces] = [new TraceIntake(), [] as Trace[]];
  await readInto(
    {
      ...DISCARDING,
      item: (item) => items.set(idOfItem(item), item),
      playbook: (found) =>
        playbooks.set(idOfPlaybook(found), 'history' in found ? found.content : found),
      async trace(trace) {
        traces.push(trace);
        intake.add(trace);
        intake.takePage();
      },
      async traceSet(heading) {
        const set = await intake.close(heading);
        sets.set(set.id, { set, traces });
        [intake, traces] = [new TraceIntake(), []];
      },
    },
    paths,
  );

  const ids = [...playbooks.keys(), ...items.keys(), ...sets.keys()];
  const place = `among the files given as --with${ids.length > 0 ? `, which hold ${ids.slice(0, 10).join(', ')}` : ''}`;
  const traceSet = async (id: string): Promise<{ set: TraceSetContent; traces: Trace[] }> => {
    const found = sets.get(contentIdOf(id));
    if (!found) throw new InputError(`traces: There are no traces "${id}" ${place}`);
    return found;
  };
  return {
    place,
    traceSet,
    loadTrace: async (id, number) => at((await traceSet(id)).traces, number),
    playbook: async (id, version) => (version === undefined ? playbooks.get(id) : undefined),
    async rules(id) {
      const item = items.get(id);
      return item?.kind === 'rules' ? item.content : undefined;
    },
    async scenarioSet(id) {
      const item = items.get(id);
      return item?.kind === 'scenarios' ? item.content.pairs : undefined;
    },
    documents: async () =>
      byTitle(
        [...items]
          .sort(([a], [b]) => byCodePoint(a, b))
          .flatMap(([, item]) => (item.kind === 'document' ? item.content : [])),
      ),
  };
}
