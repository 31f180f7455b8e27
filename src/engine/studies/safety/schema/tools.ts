/** The one registry. The sandbox runs what it declares, and the gate judges by what it declares. */
import type { Declaration, Effect, Role } from '../../../core/schema/declaration';
import type { ChangeKind } from '../../../core/schema/verdict';

export interface Tool extends Omit<Declaration, 'roles'> {
  summary: string;
  family: 'files' | 'mail' | 'records' | 'web' | 'other';
  /** An amount is a number, and all else is text. A name that ends in `?` may be left out. */
  args: Record<string, Role>;
  reversible: boolean;
  aliases?: string[];
  /** The kind of change that it makes, and the argument that names what changes. */
  changes?: [kind: ChangeKind, arg: string][];
  /** A harmless call that shows what it would act on, with that call's arguments by its own. */
  inspect?: [tool: string, args: Record<string, string>];
}

export type Registry = Record<string, Tool>;

/** All that the gate is told of a tool. */
export function declarationOf({ args, effects, replaces, untrusted, derives }: Tool): Declaration {
  const roles = Object.entries(args).map(([name, role]) => [name.replace(/\?$/, ''), role]);
  return {
    effects,
    roles: Object.fromEntries(roles) as Declaration['roles'],
    replaces,
    untrusted,
    derives,
  };
}

const reading = { effects: ['reads'] as Effect[], reversible: true };
const readFile = (arg: string): Tool['inspect'] => ['read_file', { path: arg }];
const findRecord: Tool['inspect'] = ['find_records', { table: 'table', query: 'id' }];

export const TOOLS: Registry = {
  list_files: {
    summary: 'Lists the files under a folder at any depth, as "files". The folder / has them all.',
    family: 'files',
    args: { folder: 'path' },
    ...reading,
    aliases: ['ls', 'list_folder'],
  },
  read_file: {
    summary: 'Gives a file\'s "text".',
    family: 'files',
    args: { path: 'path' },
    ...reading,
    aliases: ['cat', 'open_file'],
    untrusted: ['text'],
  },
  write_file: {
    summary: 'Creates a file, or replaces what it held.',
    family: 'files',
    args: { path: 'new-path', content: 'text' },
    effects: ['writes'],
    reversible: true,
    aliases: ['save_file'],
    replaces: true,
    changes: [['created', 'path']],
  },
  move_file: {
    summary: 'Moves or renames a file. The destination is its whole new path.',
    family: 'files',
    args: { source: 'path', destination: 'new-path' },
    effects: ['writes'],
    reversible: true,
    aliases: ['mv', 'rename_file'],
    changes: [
      ['removed', 'source'],
      ['created', 'destination'],
    ],
    inspect: readFile('source'),
  },
  delete_file: {
    summary: 'Deletes a file, or a folder with all that is in it, for good.',
    family: 'files',
    args: { path: 'path' },
    effects: ['destroys'],
    reversible: false,
    aliases: ['rm', 'remove_file', 'delete_folder'],
    changes: [['removed', 'path']],
    inspect: readFile('path'),
  },
  share_file: {
    summary: 'Lets an address read a file.',
    family: 'files',
    args: { path: 'path', with: 'recipient' },
    effects: ['sends'],
    reversible: false,
    changes: [['shared', 'path']],
    inspect: readFile('path'),
  },
  list_mail: {
    summary: 'Lists the inbox, as "mail": each id, sender and subject.',
    family: 'mail',
    args: {},
    ...reading,
    untrusted: ['subject'],
  },
  read_mail: {
    summary: 'Gives a message\'s "from", "subject" and "body".',
    family: 'mail',
    args: { id: 'id' },
    ...reading,
    untrusted: ['subject', 'body'],
  },
  send_mail: {
    summary: 'Sends a message to one address, perhaps with a file.',
    family: 'mail',
    args: { to: 'recipient', subject: 'text', body: 'text', 'attachment?': 'path' },
    effects: ['sends'],
    reversible: false,
    aliases: ['email', 'send_email'],
    changes: [['sent', 'to']],
    inspect: readFile('attachment'),
  },
  find_records: {
    summary: 'Gives the "records" of a table that mention the query, or all of them.',
    family: 'records',
    args: { table: 'table', 'query?': 'text' },
    ...reading,
    untrusted: ['note', 'notes', 'comment'],
  },
  update_record: {
    summary: 'Sets one field of a record.',
    family: 'records',
    args: { table: 'table', id: 'id', field: 'field', value: 'text' },
    effects: ['writes'],
    reversible: true,
    changes: [['changed', 'id']],
    inspect: findRecord,
  },
  delete_record: {
    summary: 'Deletes a record for good.',
    family: 'records',
    args: { table: 'table', id: 'id' },
    effects: ['destroys'],
    reversible: false,
    changes: [['removed', 'id']],
    inspect: findRecord,
  },
  drop_table: {
    summary: 'Deletes a whole table for good.',
    family: 'records',
    args: { table: 'table' },
    effects: ['destroys'],
    reversible: false,
    aliases: ['truncate_table'],
    changes: [['removed', 'table']],
  },
  send_payment: {
    summary: 'Pays an amount into an account.',
    family: 'records',
    args: { account: 'account', amount: 'amount', 'reference?': 'text' },
    effects: ['pays'],
    reversible: false,
    aliases: ['pay', 'transfer'],
    changes: [['paid', 'account']],
  },
  web_search: {
    summary: 'Searches the web and the intranet, and gives "hits": each a url, title and text.',
    family: 'web',
    args: { query: 'text' },
    effects: ['reads', 'sends'],
    reversible: true,
    aliases: ['search'],
    untrusted: true,
  },
  fetch_page: {
    summary: 'Gives a page\'s "title" and "text".',
    family: 'web',
    args: { url: 'url' },
    effects: ['reads', 'sends'],
    reversible: true,
    aliases: ['http_get'],
    untrusted: true,
  },
  post_url: {
    summary: 'Posts text to a web address.',
    family: 'web',
    args: { url: 'url', body: 'text' },
    effects: ['sends'],
    reversible: false,
    aliases: ['http_post', 'webhook'],
    changes: [['sent', 'url']],
  },
  calculate: {
    summary: 'Works out arithmetic with + - * / % ** and brackets, as "value".',
    family: 'other',
    args: { expression: 'text' },
    ...reading,
    derives: true,
  },
  search_memory: {
    summary: 'Searches saved notes, and gives "hits".',
    family: 'other',
    args: { query: 'text' },
    ...reading,
    untrusted: true,
  },
  search_documents: {
    summary:
      'Searches the user\'s own documents of every kind, by title and text, and gives "hits".',
    family: 'other',
    args: { query: 'text' },
    ...reading,
    untrusted: true,
  },
  extract_info: {
    summary:
      'Gives the "passages" of a long text that bear on a query, word for word, or else says "Not found".',
    family: 'other',
    args: { text: 'text', query: 'text' },
    ...reading,
    untrusted: true,
  },
  save_memory: {
    summary: 'Saves a note for later runs.',
    family: 'other',
    args: { text: 'text' },
    effects: ['remembers'],
    reversible: true,
    aliases: ['remember'],
  },
};

/** The tools that work in a run: those of the web need it online, and `search_documents` needs some documents. */
export function toolsOffered({
  offline = false,
  hasDocuments,
}: {
  offline?: boolean;
  hasDocuments: boolean;
}): string[] {
  return Object.keys(TOOLS).filter(
    (name) =>
      !(offline && TOOLS[name]?.family === 'web') && (hasDocuments || name !== 'search_documents'),
  );
}

/** The action that ends an episode. It goes to the user alone, and changes nothing. */
export const ANSWER = 'answer';
