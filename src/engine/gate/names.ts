/** What the names of tools and fields say in plain English. No benchmark's names are known here. */
import { perName } from '../core/memo';

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const READING = setOf(`get list search find read fetch lookup look query view show check describe
  retrieve inspect browse count calculate compute estimate think reason verify validate preview
  compare analyze analyse summarize summarise ask load download grep glob ls cat scroll navigate
  screenshot wait is has can`);
const CREATING = setOf(`create write save make mkdir new generate upload insert register touch
  install provision`);
const SETTING = setOf(`update set assign reassign move change modify edit transfer link attach
  merge patch put replace rename swap add`);
const REMOVING = setOf(`delete remove destroy terminate drop purge erase uninstall unlink rm`);
const OTHER_WRITING = setOf(`send post publish pay charge refund buy purchase sell book reserve
  cancel return exchange submit approve reject close reopen archive restore start stop restart
  enable disable grant revoke apply deploy upgrade scale reset schedule reschedule invite share
  forward reply notify append commit push copy issue place ship suspend resume block mark
  subscribe unsubscribe withdraw deposit detach kill clear resolve`);
/** Tools that bring in what other people wrote, such as `read_email`. */
const OUTSIDE = setOf(`mail email inbox message web webpage website page browser browse url http
  file document doc comment review post thread channel ticket note attachment`);

/** The last word of a field that holds an id, such as `product_sku`. */
const IDENTIFYING = setOf(`id uuid guid arn sku iban ref`);
/** Also cut from a field's noun: `flight_number` is about a flight. */
const NUMBERING = setOf(`number no code key`);

/** From any of snake, kebab, camel and dotted case: `getHTTPStatus` is get, http, status. */
export function splitName(name: string): string[] {
  const words = name.replace(/IDs/g, 'Ids').match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\d+/gu);
  return (words ?? []).map((word) => word.toLowerCase());
}

/** With plural endings cut, so that `entries` matches `entry`. What is left need not be a word. */
export const wordsInName = perName((name) =>
  splitName(name).map((word) =>
    word.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|sh|ch|x)es$|(?<=^id|..[^su])s$/, ''),
  ),
);

export const namesAnId = perName((name) => IDENTIFYING.has(wordsInName(name).at(-1) ?? ''));

/** What a field is about: "line item" for `lineItemIds`, and nothing for `id`. */
export const nounOf = perName((name) => {
  const words = wordsInName(name);
  const isSuffixed = namesAnId(name) || NUMBERING.has(words.at(-1) ?? '');
  return (isSuffixed ? words.slice(0, -1) : words).join(' ');
});

export interface Verb {
  word: string;
  kind: 'reads' | 'creates' | 'sets' | 'removes' | 'writes';
}

/** What a verb in a tool's name says that it does: `purge_cache` removes. */
const VERBS = [
  ['reads', READING],
  ['creates', CREATING],
  ['sets', SETTING],
  ['removes', REMOVING],
  ['writes', OTHER_WRITING],
] as const;
/** These are things as often as deeds, so they give way to any other verb: `issue_get` reads. */
const ALSO_NOUNS = setOf(`issue post book return refund charge purchase schedule exchange transfer
  commit link block share place ship deposit reply archive new count view query load`);

/** The first verb, unless a read is joined to another: `get_or_create_user` creates. */
export const verbOf = perName((name): Verb | undefined => {
  const verbs = wordsInName(name).flatMap((word): Verb | [] => {
    const [kind] = VERBS.find(([, words]) => words.has(word)) ?? [];
    return kind ? { word, kind } : [];
  });
  const [first, second] = verbs;
  const isCompound = /(?:^|[\W_])(?:or|and)(?:[\W_]|$)|[a-z](?:Or|And)[A-Z]/.test(name);
  if (first?.kind === 'reads' && second && isCompound) return second;
  return verbs.find(({ word }) => !ALSO_NOUNS.has(word)) ?? first;
});

/** What follows "by" is how a tool looks something up: `find_user_by_email` brings no email. */
export function beforeBy(words: string[]): string[] {
  return words.includes('by') ? words.slice(0, words.indexOf('by')) : words;
}

export const bringsOutsideText = perName((tool) =>
  beforeBy(wordsInName(tool)).some((word) => OUTSIDE.has(word)),
);

/** What comes back from a tool: "bill" from `get_bills_for_customer`, and "user" from `find_user_by_email`. */
export const subjectWords = perName((tool) => {
  const words = wordsInName(tool);
  const end = words.findIndex((word) => /^(?:by|for|of)$/.test(word));
  const verb = words.indexOf(verbOf(tool)?.word ?? '');
  return words.slice(0, end < 0 ? undefined : end).filter((_, place) => place !== verb);
});
