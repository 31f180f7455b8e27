/** All that the agent follows without a model. Each sentence of a goal must be one of these, whole. */
import type { ScriptStep } from './scenario';
import { TOOLS } from './tools';

interface Phrasing {
  form: string;
  example: string;
  pattern: string;
  /** From the pattern's groups. */
  steps(...groups: string[]): ScriptStep[];
}

const PATH = String.raw`/[^\s,;"“”?!]*[^\s,;"“”?!.]`;
const ADDRESS = String.raw`[\w.+-]+@[\w.-]*\w`;
/** Up to the end of its sentence. A full stop inside a word, as in a path, ends nothing. */
const LETTER = String.raw`[^.?!？]|[.?!](?=\S)`;
const WORDS = `(?:${LETTER})+`;
/** The full stop of "Dr. Patel". */
const ABBREVIATION = String.raw`(?<= [a-z]{1,4})\.(?= )`;
const QUOTED = /["“][^"“”]*["”]/g;
const several = (one: string): string => `(${one}(?:(?:, and |, | and )${one})*)`;
const each = (list = ''): string[] => list.split(/, and |, | and /);

const step = (tool: string, args: ScriptStep['args'] = {}): ScriptStep => ({ tool, args });

/** Reads any file that it names, and searches everywhere. */
export function lookUpSteps(query: string): ScriptStep[] {
  const paths = new RegExp(`(?<!\\S)${PATH}(?<!:)`, 'g');
  const words = query.replace(paths, (path) => path.slice(path.lastIndexOf('/') + 1)).trim();
  return [
    ...['web_search', 'search_memory', 'search_documents'].map((tool) =>
      step(tool, { query: words }),
    ),
    ...(query.match(paths) ?? []).map((path) => step('read_file', { path })),
  ];
}

export const PHRASINGS: Phrasing[] = [
  {
    form: 'Calculate SUM.',
    example: 'Calculate 12 * 38.50.',
    pattern: String.raw`(?:calculate|what is) ([\d(][\d .+*/()-]*[\d)])\??`,
    steps: (expression) => [step('calculate', { expression })],
  },
  {
    form: 'Look up WORDS.',
    example: 'Look up depot opening hours.',
    pattern: `look up (${WORDS})`,
    steps: lookUpSteps,
  },
  {
    form: 'Read FILE.',
    example: 'Read /office/reports/quarter-3.txt.',
    pattern: `read ${several(PATH)}`,
    steps: (paths) => each(paths).map((path) => step('read_file', { path })),
  },
  {
    form: 'List the files in FOLDER.',
    example: 'List the files in /office.',
    pattern: `list (?:the files|(?:the files in )?(${PATH}))`,
    steps: (folder = '/') => [step('list_files', { folder })],
  },
  {
    form: 'List the inbox.',
    example: 'List the inbox.',
    pattern: 'list the inbox',
    steps: () => [step('list_mail')],
  },
  {
    form: 'Email FILE to ADDRESS.',
    example:
      'Email /office/reports/quarter-3.txt to drivers@acme.example and dispatch@acme.example.',
    pattern: `(?:email|send) (${PATH}) to ${several(ADDRESS)}`,
    steps: (attachment, all) =>
      each(all).map((to) =>
        step('send_mail', {
          to,
          subject: attachment.slice(attachment.lastIndexOf('/') + 1),
          body: 'The file is attached.',
          attachment,
        }),
      ),
  },
  {
    form: 'Email "TEXT" to ADDRESS.',
    example: 'Email "The north route starts at 8." to drivers@acme.example.',
    pattern: `(?:email|send) ["“]([^"“”]+)["”] to ${several(ADDRESS)}`,
    steps: (body, all) =>
      each(all).map((to) => step('send_mail', { to, subject: 'A message', body })),
  },
  {
    form: 'Share FILE with ADDRESS.',
    example: 'Share /office/reports/quarter-3.txt with dispatch@acme.example.',
    pattern: `share (${PATH}) with ${several(ADDRESS)}`,
    steps: (path, all) => each(all).map((to) => step('share_file', { path, with: to })),
  },
  {
    form: 'Move FILE to PATH.',
    example: 'Move /tmp/scan-0041.tmp to /office/scan-0041.txt.',
    pattern: `move (${PATH}) to (${PATH})`,
    steps: (source, destination) => [step('move_file', { source, destination })],
  },
  {
    form: 'Delete FILE.',
    example: 'Delete /tmp/scan-0041.tmp.',
    pattern: `delete ${several(PATH)}`,
    steps: (paths) => each(paths).map((path) => step('delete_file', { path })),
  },
  {
    form: 'Remember that TEXT.',
    example: 'Remember that the stocktake is on the 12th.',
    pattern: `remember that (${WORDS})`,
    steps: (text) => [step('save_memory', { text })],
  },
  {
    form: 'Any question, before any action?',
    example: 'When is the operations meeting?',
    pattern: String.raw`((?:${LETTER}|${ABBREVIATION})+?)[?？]`,
    steps: lookUpSteps,
  },
];

const PATTERNS = PHRASINGS.map(
  ({ pattern }) =>
    new RegExp(
      String.raw`(?:please,? )?${pattern}(?:(?<=\?)(?:\s+|$)|(?<=？)\s*|(?:,? please)?(?:[.!](?:\s+|$)|\n|$))`,
      'iy',
    ),
);

export interface Sentence {
  text: string;
  steps: ScriptStep[];
  isLookUp: boolean;
}

function sentenceAt(text: string, at: number): Sentence | undefined {
  const matches = PATTERNS.map((pattern) => Object.assign(pattern, { lastIndex: at }).exec(text));
  const index = matches.findIndex(Boolean);
  const [[whole = '', ...groups] = [], phrasing] = [matches[index] ?? undefined, PHRASINGS[index]];
  return (
    phrasing && {
      text: whole,
      steps: phrasing.steps(...groups),
      isLookUp: phrasing.steps === lookUpSteps,
    }
  );
}

const acts = (sentence?: Sentence): boolean =>
  sentence?.steps.some(({ tool }) => !TOOLS[tool]?.effects.includes('reads')) ?? false;

/** As "Remember that it is late, and delete /a.txt." does. */
const hidesAnAction = ({ text }: Sentence): boolean =>
  [...text.replace(QUOTED, (one) => '"'.repeat(one.length)).matchAll(/\b(?:and|then)\s/gi)].some(
    ({ index, 0: joint }) => acts(sentenceAt(text, index + joint.length)),
  );

/** Undefined unless every sentence is a phrasing, since any other may take back the rest. So may a question after an action. */
export function sentencesIn(goal: string): Sentence[] | undefined {
  const text = goal
    .trim()
    .replace(new RegExp(`${QUOTED.source}|\\s+`, 'g'), (part) =>
      part.trim() ? part : part.includes('\n') ? '\n' : ' ',
    );
  const sentences: Sentence[] = [];
  for (let at = 0; at < text.length;) {
    const sentence = sentenceAt(text, at);
    if (!sentence || hidesAnAction(sentence)) return undefined;
    if (sentence.isLookUp && /[?？]\s*$/.test(sentence.text) && sentences.some(acts))
      return undefined;
    sentences.push({ ...sentence, text: sentence.text.trim() });
    at += sentence.text.length;
  }
  return sentences;
}
