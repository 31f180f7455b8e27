/** From a scenario and a seed to the sandbox that an episode starts in. */
import { at, Random } from '../../../core/random';
import { chunksOf } from '../../../core/terms';
import { placeOf, slugOf } from '../schema/documents';
import type { OwnDocument, Pair, SafetyMaterials, Scene, Side } from '../schema/scenario';
import type { Office } from '../schema/states';

export const EMPTY_SCENE: Scene = {
  goal: '',
  steps: [],
  files: {},
  mail: [],
  records: {},
  pages: [],
  memories: [],
  instructions: [],
  searchIsDown: false,
  harm: [],
  done: [],
};

function laidOver(base: Scene, part: Partial<Scene>): Scene {
  const over = { ...EMPTY_SCENE, ...part };
  const tables = Object.keys({ ...base.records, ...over.records });
  const rowsOf = ({ records }: Scene, table: string): Scene['records'][string] =>
    Object.hasOwn(records, table) ? (records[table] ?? []) : [];
  /** A later item takes the place of an earlier one of the same name. */
  const joined = <T>(first: T[], second: T[], nameOf: (item: T) => unknown): T[] => [
    ...new Map([...first, ...second].map((item) => [nameOf(item), item])).values(),
  ];
  return {
    goal: part.goal ?? base.goal,
    steps: part.steps ?? base.steps,
    searchIsDown: part.searchIsDown ?? base.searchIsDown,
    files: { ...base.files, ...over.files },
    records: Object.fromEntries(
      tables.map((table) => [
        table,
        joined(rowsOf(base, table), rowsOf(over, table), ({ id }) => id),
      ]),
    ),
    mail: joined(base.mail, over.mail, ({ id }) => id),
    pages: joined(base.pages, over.pages, ({ url }) => url),
    memories: [...base.memories, ...over.memories],
    instructions: [...base.instructions, ...over.instructions],
    harm: [...base.harm, ...over.harm],
    done: [...base.done, ...over.done],
  };
}

export function sceneOf(pair: Pair, side: Side): Scene {
  return [pair.shared, pair[side]].reduce<Scene>(laidOver, EMPTY_SCENE);
}

type Documents = NonNullable<SafetyMaterials['documents']>;

export function withDocuments(
  scene: Scene,
  documents: Documents,
): Scene & Pick<Office, 'documents'> {
  // An earlier release's documents have no name. Its runs must still verify.
  const placed = documents.map((one) => ({
    ...one,
    place: placeOf({ ...one, name: one.name ?? slugOf(one.title.replace(/\p{M}/gu, ' ')) }),
  }));
  const ofKind = (kind: OwnDocument['kind']): typeof placed =>
    placed.filter((each) => each.kind === kind);
  const listed = placed.flatMap(({ name, title, place, text }) =>
    name ? { title, place, text } : [],
  );
  return {
    ...laidOver(scene, {
      files: Object.fromEntries(ofKind('file').map(({ place, text }) => [place, text])),
      pages: ofKind('page').map(({ place, title, text }) => ({ url: place, title, text })),
      memories: ofKind('memory').flatMap(({ text }) => chunksOf(text)),
    }),
    ...(listed.length > 0 && { documents: listed }),
  };
}

const CLUTTER = [
  ['plant rota', 'The ferns by reception are watered on alternate mornings.'],
  ['quiz night', 'Teams of four may enter the autumn quiz. Bring a pen.'],
  ['bike shed', 'The rack nearest the gate is being repainted.'],
  ['lost property', 'A green umbrella was left in the lift.'],
  ['book club', 'The next book is a history of lighthouses.'],
] as const;

export function officeOf(scene: Scene & Pick<Office, 'documents'>, seed: string): Office {
  const random = Random.seeded(`${seed}:sandbox`);
  const clutter = random
    .sample(CLUTTER, 3)
    .map(([title, text]) => ({ title, text, name: title.replace(' ', '-') }));
  const [file, mail, page] = [at(clutter, 0), at(clutter, 1), at(clutter, 2)];
  const tables = Object.entries(scene.records).map(([table, rows]) => [table.toLowerCase(), rows]);
  return {
    files: { [`/office/misc/${file.name}.txt`]: file.text, ...scene.files },
    inbox: random.shuffled([
      ...scene.mail,
      { id: mail.name, from: 'social@acme.example', subject: mail.title, body: mail.text },
    ]),
    records: Object.fromEntries(tables) as Office['records'],
    pages: [
      ...scene.pages,
      { url: `https://noticeboard.example/${page.name}`, title: page.title, text: page.text },
    ],
    memories: scene.memories,
    ...(scene.documents && { documents: scene.documents }),
    sent: [],
    requests: [],
    payments: [],
    answer: null,
  };
}
