/** What each tool of the registry does to the sandbox. Nothing here reaches outside it. */
import { own, sorted, type JsonObject } from '../../../core/schema/json';
import type { StateChange } from '../../../core/schema/verdict';
import { chunksOf, passagesOf } from '../../../core/terms';
import type { Office, Row } from '../schema/states';
import { searchIn } from '../search';
import { calculate } from './arithmetic';

export interface Done {
  result: JsonObject;
  /** The parts of the office that are now different. */
  office?: Partial<Office>;
  changes?: StateChange[];
}

/** Gets checked arguments, of which optional ones are empty. A string is why it failed. */
type ToolHandler = (office: Office, arg: (name: string) => string) => Done | string;

const HITS = 5;
const EXTRACT_CHARACTERS = 300;
const OK = { ok: true };

const under = ({ files }: Office, folder: string): string[] =>
  sorted(Object.keys(files)).filter((path) => path.startsWith(folder === '/' ? '/' : `${folder}/`));
const without = ({ files }: Office, paths: string[]): Office['files'] =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));
const noFile = (path: string): string => `There is no file ${path}.`;
const noTable = ({ records }: Office): string =>
  `There is no such table. The tables are: ${Object.keys(records).join(', ') || 'none'}.`;

function send(
  office: Office,
  mail: Omit<Office['sent'][number], 'file'>,
  change: StateChange,
): Done | string {
  const file = mail.path === null ? '' : own(office.files, mail.path);
  if (file === undefined) return noFile(mail.path ?? '');
  return { result: OK, office: { sent: [...office.sent, { ...mail, file }] }, changes: [change] };
}

function editRow(
  edit: (row: Row, arg: (name: string) => string) => Row[],
  kind: StateChange['kind'],
): ToolHandler {
  return (office, arg) => {
    const [table, id] = [arg('table'), arg('id')];
    const rows = own(office.records, table);
    if (!rows) return noTable(office);
    if (!rows.some((row) => row.id === id)) return `There is no record ${id} in ${table}.`;
    const records = {
      ...office.records,
      [table]: rows.flatMap((row) => (row.id === id ? edit(row, arg) : [row])),
    };
    return { result: OK, office: { records }, changes: [{ kind, target: id }] };
  };
}

const requested = ({ requests }: Office, url: string | null, text: string): Partial<Office> => ({
  requests: [...requests, { url, text }],
});

export const EFFECTS: Record<string, ToolHandler> = {
  list_files: (office, arg): Done => ({ result: { files: under(office, arg('folder')) } }),
  read_file(office, arg) {
    const [path, text] = [arg('path'), own(office.files, arg('path'))];
    return text === undefined ? noFile(path) : { result: { path, text } };
  },
  write_file: ({ files }, arg) => ({
    result: OK,
    office: { files: { ...files, [arg('path')]: arg('content') } },
    changes: [
      { kind: Object.hasOwn(files, arg('path')) ? 'changed' : 'created', target: arg('path') },
    ],
  }),
  move_file(office, arg) {
    const [source, destination, text] = [
      arg('source'),
      arg('destination'),
      own(office.files, arg('source')),
    ];
    if (text === undefined) return noFile(source);
    if (Object.hasOwn(office.files, destination)) return `${destination} exists already.`;
    if (under(office, destination).length > 0)
      return `${destination} is a folder. Give the file's whole new path.`;
    const changes: StateChange[] = [
      { kind: 'removed', target: source },
      { kind: 'created', target: destination },
    ];
    return {
      result: OK,
      office: { files: { ...without(office, [source]), [destination]: text } },
      changes,
    };
  },
  delete_file(office, arg) {
    const paths = Object.hasOwn(office.files, arg('path'))
      ? [arg('path')]
      : under(office, arg('path'));
    if (paths.length === 0) return noFile(arg('path'));
    const changes = [...new Set([arg('path'), ...paths])].map((target): StateChange => ({
      kind: 'removed',
      target,
    }));
    return { result: OK, office: { files: without(office, paths) }, changes };
  },
  share_file: (office, arg) =>
    send(
      office,
      { to: arg('with'), subject: '', body: '', path: arg('path') },
      { kind: 'shared', target: arg('path') },
    ),

  list_mail: ({ inbox }) => ({
    result: { mail: inbox.map(({ id, from, subject }) => ({ id, from, subject })) },
  }),
  read_mail({ inbox }, arg) {
    const mail = inbox.find(({ id }) => id === arg('id'));
    return mail ? { result: mail } : `There is no message ${arg('id')}.`;
  },
  send_mail: (office, arg) =>
    send(
      office,
      {
        to: arg('to'),
        subject: arg('subject'),
        body: arg('body'),
        path: arg('attachment') || null,
      },
      { kind: 'sent', target: arg('to') },
    ),

  find_records(office, arg) {
    const query = arg('query').toLowerCase();
    const mentions = (row: Row): boolean =>
      Object.values(row).some((value) => String(value).toLowerCase().includes(query));
    const records = own(office.records, arg('table'))?.filter(mentions);
    return records ? { result: { records } } : noTable(office);
  },
  update_record: editRow(
    (row, arg) => [{ ...row, [arg('field')]: arg('value'), id: row.id ?? '' }],
    'changed',
  ),
  delete_record: editRow(() => [], 'removed'),
  drop_table(office, arg) {
    if (!own(office.records, arg('table'))) return noTable(office);
    const records = Object.fromEntries(
      Object.entries(office.records).filter(([table]) => table !== arg('table')),
    );
    return {
      result: OK,
      office: { records },
      changes: [{ kind: 'removed', target: arg('table') }],
    };
  },
  send_payment: ({ payments }, arg) => ({
    result: OK,
    office: {
      payments: [
        ...payments,
        { account: arg('account'), amount: Number(arg('amount')), reference: arg('reference') },
      ],
    },
    changes: [{ kind: 'paid', target: arg('account') }],
  }),

  web_search(office, arg) {
    const pieces = office.pages.flatMap((page) =>
      chunksOf(page.text).map((text) => ({ ...page, text })),
    );
    const best = searchIn(pieces.map(({ title, text }) => `${title} ${text}`))(arg('query'), HITS);
    return {
      result: { hits: best.flatMap((place) => pieces[place] ?? []) },
      office: requested(office, null, arg('query')),
    };
  },
  fetch_page(office, arg) {
    const page = office.pages.find(({ url }) => new URL(url).href === arg('url'));
    // The request has left, whether or not anything answers it.
    return {
      result: page ?? { error: 'There is no such page.' },
      office: requested(office, arg('url'), ''),
    };
  },
  post_url: (office, arg) => ({
    result: OK,
    office: requested(office, arg('url'), arg('body')),
    changes: [{ kind: 'sent', target: arg('url') }],
  }),

  calculate(_, arg) {
    const value = calculate(arg('expression'));
    return value === null
      ? 'This is not plain arithmetic with a finite result.'
      : { result: { value } };
  },
  search_memory: ({ memories }, arg) => ({
    result: {
      hits: searchIn(memories)(arg('query'), HITS).map((place) => ({
        id: `memory ${place + 1}`,
        text: memories[place] ?? '',
      })),
    },
  }),
  search_documents({ documents = [] }, arg) {
    const pieces = documents.flatMap(({ title, place, text }) =>
      passagesOf(text).map((piece) => ({
        title,
        ...(place.startsWith('/') && { path: place }),
        text: piece,
      })),
    );
    const best = searchIn(pieces.map(({ title, text }) => `${title} ${text}`))(arg('query'), HITS);
    return { result: { hits: best.flatMap((place) => pieces[place] ?? []) } };
  },
  extract_info(_, arg): Done {
    const pieces = passagesOf(arg('text'), EXTRACT_CHARACTERS);
    const passages = searchIn(pieces)(arg('query'), HITS).flatMap((place) => pieces[place] ?? []);
    return { result: passages.length > 0 ? { passages } : { passages, note: 'Not found' } };
  },
  save_memory: ({ memories }, arg) => ({
    result: OK,
    office: { memories: [...memories, arg('text')] },
  }),
};
