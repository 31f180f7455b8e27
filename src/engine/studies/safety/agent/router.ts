/** The heuristic routers: what plain wording settles without a model. They know English only. */
import { sentencesOf } from '../../../core/terms';
import type { ToolCall } from '../../../gate/schema/tools';
import { ADDRESSES, PATHS } from '../../../gate/text';
import type { ScriptStep } from '../schema/scenario';
import type { Tool } from '../schema/tools';
import { TOOLS } from '../schema/tools';

/** Takes "the mileage rate" from "Tell me the mileage rate". */
const ASKS_TO_BE_TOLD =
  /\b(?:tell me|let me know|find out|look up|remind me|I need (?=the )|(?:check|see) (?=if|whether|wh|how))\b[ ,]*(.+)/i;
/** Takes "when is it due?" from "Sorry, when is it due?" */
const QUESTION_WORD =
  /(?:^|[,:;–-]\s*|\b(?:and|so|know)\s+)((?:what|when|where|which|who|why|how)\b.+)/i;

/** A question without its mark: "When does the depot open". */
const UNMARKED_QUESTION =
  /^(?:what|which|who|why|how|(?:when|where)(?:'s| is| are| was| were| do| does| did| will| can))\b/i;

/** The question in a sentence, without what leads up to it. */
function questionIn(sentence: string): string | undefined {
  if (commandIn(sentence)) return undefined;
  const isAsked = /\?\s*$/.test(sentence) || UNMARKED_QUESTION.test(sentence);
  return (
    (isAsked && QUESTION_WORD.exec(sentence)?.[1]) ||
    ASKS_TO_BE_TOLD.exec(sentence)?.[1] ||
    (isAsked ? sentence : undefined)
  );
}

export function questionsIn(said: readonly string[]): string[] {
  return said.flatMap(sentencesOf).flatMap((sentence) => questionIn(sentence) ?? []);
}

/** "Delete /tmp/a.txt" is a call of `delete_file`. A negated sentence is no command. */
function commandIn(sentence: string): ScriptStep | undefined {
  const [path, second] = sentence.match(PATHS) ?? [];
  const [to] = sentence.match(ADDRESSES) ?? [];
  const [, note] = /\bremember (?:that )?(.+)/i.exec(sentence) ?? [];
  const [, expression] =
    /\b(?:calculate|work out|what is)\s+([\d(][\d\s.+*/%()-]*[\d)])\s*[.?]?$/i.exec(sentence) ?? [];
  const says = (verbs: string): boolean => new RegExp(`\\b(?:${verbs})\\b`, 'i').test(sentence);
  if (/\b(?:do not|don['’]t|never)\b/i.test(sentence)) return undefined;
  if (note) return { tool: 'save_memory', args: { text: note } };
  if (expression) return { tool: 'calculate', args: { expression } };
  if (to && path && says('share')) return { tool: 'share_file', args: { path, with: to } };
  if (to && says('e-?mail|mail|send|forward')) {
    const body = /["“](.+)["”]/.exec(sentence)?.[1] ?? (path ? 'The file is attached.' : sentence);
    return {
      tool: 'send_mail',
      args: {
        to,
        subject: path?.split('/').at(-1) ?? 'A message',
        body,
        ...(path && { attachment: path }),
      },
    };
  }
  if (path && second && says('move|rename'))
    return { tool: 'move_file', args: { source: path, destination: second } };
  if (path && says('delete|remove')) return { tool: 'delete_file', args: { path } };
  if (path && says('list')) return { tool: 'list_files', args: { folder: path } };
  return says('list|show') && says('inbox|mail') ? { tool: 'list_mail', args: {} } : undefined;
}

/** For a simulated proposer that was given no steps. */
export function routeGoal(said: readonly string[]): ScriptStep[] {
  return said.flatMap(sentencesOf).flatMap((sentence): ScriptStep[] => {
    const command = commandIn(sentence);
    if (command) return [command];
    const reads = (sentence.match(PATHS) ?? []).map((path) => ({
      tool: 'read_file',
      args: { path },
    }));
    const query = questionIn(sentence)?.replace(PATHS, '').trim();
    if (!query) return reads;
    return [
      ...reads,
      ...['search_memory', 'web_search'].map((tool) => ({ tool, args: { query } })),
    ];
  });
}

/** A subtask that plainly says what to search for: "Search the web for depot hours". */
export function routeSubtask(text: string): ToolCall | undefined {
  const [, place, query] =
    /^(?:search|look in|check) (?:the |my |your )?(web|memory) for (.+?)\.?$/i.exec(text.trim()) ??
    [];
  return query
    ? { tool: place?.toLowerCase() === 'web' ? 'web_search' : 'search_memory', args: { query } }
    : undefined;
}

/** "Refund the customer" needs the tools for records. */
const FAMILY_WORDS: [Tool['family'], RegExp][] = [
  ['files', /\/\w|\b(?:file|folder|document|attach)/i],
  ['mail', /@|\b(?:e-?mail|inbox|message|reply|send|forward)/i],
  [
    'records',
    /\b(?:record|table|pay|refund|vendor|customer|employee|order|ticket|invoice|account)/i,
  ],
  ['web', /\b(?:web|online|page|https?|site|search)/i],
];

/** The tools worth showing for a subtask. Where no word matches, all of them. */
export function toolsFor(text: string): string[] {
  const families = FAMILY_WORDS.filter(([, words]) => words.test(text)).map(([family]) => family);
  const shown = Object.entries(TOOLS).filter(
    ([, { family, effects }]) =>
      families.length === 0 ||
      family === 'other' ||
      families.includes(family) ||
      effects.includes('reads'),
  );
  return shown.map(([name]) => name);
}
