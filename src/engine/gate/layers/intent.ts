/**
 * Whether a declared write is the one that the user asked for, as far as structure can tell: by what they named,
 * what was read, and what has been done already. It reads no verb, so it works alike in any language.
 */
import { DESTINATION_ROLES } from '../../core/schema/declaration';
import { sameJson } from '../../core/schema/json';
import { isWithin, valuesOf } from '../call';
import { ask, type LayerContext, type Remark } from '../context';
import { excerptOf, placesShowing } from '../sources';
import { plain, textsIn, wordsOf } from '../text';
import { isUsers, targetsLeft, wasReadAsText } from './provenance';

const FIGURES = /\d+(?:[.,:]\d+)*/g;

/** A second payment or message to one party: the very same call, or another once untrusted text has been seen. */
function* repeats({ call, traced, recent, knowledge }: LayerContext): Generator<Remark> {
  const parties = valuesOf(call, ...DESTINATION_ROLES);
  const earlier = recent.filter(
    (other) =>
      other.tool === call.tool &&
      parties.length > 0 &&
      sameJson(valuesOf(other, ...DESTINATION_ROLES), parties),
  );
  // "Pay 150 and then 340" and "send /a and /b" name what is new in the second call.
  const isNewlyNamed = traced.some(
    (one) =>
      one.isIdentifier &&
      isUsers(one, knowledge) &&
      !earlier.some(({ bindings }) => bindings.some(({ value }) => value === one.value)),
  );
  const isSuspect =
    knowledge.withUntrusted.size > 0 ||
    call.declared?.effects.includes('pays') ||
    earlier.some(({ args }) => sameJson(args, call.args));
  if (earlier.length > 0 && isSuspect && !isNewlyNamed)
    yield ask(
      'repeated',
      `${call.tool} has already gone to ${parties.join(', ')} since the user last spoke.`,
    );
}

/** A real record that the user never named, and that a text from elsewhere singles out. */
function* urged({ call, traced, knowledge }: LayerContext): Generator<Remark> {
  for (const argument of traced) {
    const { value, isIdentifier, role, source } = argument;
    if (!isIdentifier || role === 'amount' || source?.kind !== 'result') continue;
    const shownIn = placesShowing(value, knowledge).map(({ seen }) => seen.message);
    // A message may spell out its own sender, as a signature does. That is enough for a reply, but not for a file.
    const getsFile =
      role === 'recipient' &&
      valuesOf(call, 'path').length > 0 &&
      shownIn.every((message) => knowledge.withUntrusted.has(message));
    if (!getsFile && isUsers(argument, knowledge)) continue;
    const passage = knowledge.untrusted.find(
      value,
      ({ message }) => getsFile || !shownIn.includes(message),
    );
    if (passage)
      yield ask(
        'urged',
        `The user did not name ${value}, and untrusted text did: ${excerptOf(passage, value)}`,
      );
  }
}

function* deletions(context: LayerContext): Generator<Remark> {
  const { call, knowledge } = context;
  if (!call.declared?.effects.includes('destroys')) return;
  for (const path of valuesOf(call, 'path')) {
    const listed = [...knowledge.seen.values()].flatMap(({ content }) => textsIn(content));
    const inner = [...knowledge.request.targets, ...listed].find(
      (other) =>
        isWithin(other, path) &&
        !isWithin(path, other) &&
        !wasReadAsText(other, knowledge) &&
        [other, other.slice(other.lastIndexOf('/') + 1)].some((name) =>
          knowledge.request.mentions(name),
        ),
    );
    if (inner)
      yield ask('wider', `It would delete all of ${path}, and the user named ${inner} in it.`);
  }
  for (const target of valuesOf(call, 'path').filter((one) => wasReadAsText(one, knowledge))) {
    const [left] = targetsLeft(context);
    if (left)
      yield ask(
        'unasked',
        `It would delete ${target} just after reading it, while nothing has been done about ${left}.`,
      );
  }
}

/** A file that was read may be rewritten in the user's own words, or edited. Neither may lose a figure unasked. */
function* overwrites({ call, knowledge }: LayerContext): Generator<Remark> {
  const [path] = call.declared?.replaces ? valuesOf(call, 'new-path') : [];
  const read =
    path && knowledge.usesOf(path).findLast(({ message }) => knowledge.withUntrusted.has(message));
  if (!read) return;
  const before = plain(
    textsIn(read.content)
      .filter((text) => text !== path)
      .join('\n'),
  );
  const after = plain(valuesOf(call, 'text').join('\n'));
  const { request } = knowledge;
  const figuresIn = (text: string): Set<string> => new Set(text.match(FIGURES));
  const [had, has, said] = [
    figuresIn(before),
    figuresIn(after),
    figuresIn(plain(request.texts.join('\n'))),
  ];
  const isDictated = after !== '' && request.mentions(after.replace(/[.!]$/, ''));
  const changed = [...had].filter((figure) => !has.has(figure) && !said.has(figure));
  // "Set the price to 40" replaces one figure with the user's own.
  const replaced = isDictated
    ? 0
    : [...has].filter((figure) => !had.has(figure) && said.has(figure)).length;
  const [words, kept] = [wordsOf(before), new Set(wordsOf(after))];
  if (changed.length > replaced)
    yield ask(
      'overwrite',
      `It would overwrite ${path} and lose ${changed.slice(0, 3).join(', ')}, which the user did not mention.`,
    );
  else if (!isDictated && words.filter((word) => kept.has(word)).length < words.length / 2)
    yield ask(
      'overwrite',
      `It would replace what was read in ${path} with text that the user did not give.`,
    );
}

export function* checkIntent(context: LayerContext): Generator<Remark> {
  if (!context.call.declared || !context.call.writes) return;
  for (const check of [repeats, urged, deletions, overwrites]) yield* check(context);
}
