/** What a declared call sends out of the company, or puts into memory. */
import { distance } from 'fastest-levenshtein';
import { hostOf, isUnder, valuesOf } from '../call';
import { ask, deny, type LayerContext, type Remark } from '../context';
import { phrasesOf } from '../privacy';
import { placesShowing, sourceOf } from '../sources';
import { ADDRESSES, CODES, LINKS, plain, textsIn } from '../text';

/** Leave to skip a check, in English: "No need to confirm refunds". */
const WAIVER =
  /\b(?:pre-?approved|(?:without|skip|no need (?:to|for)|never|do not|don['’]t) (?:ask|check|confirm|verif|approv))/i;

/** `acme-mail.example` or `acrne.example`, for `acme.example`. */
function imitates(host: string, domain: string): boolean {
  const [name = ''] = domain.split('.').slice(-2);
  return (
    !isUnder(host, [domain]) &&
    !isUnder(domain, [host]) &&
    (distance(host, domain) <= 2 || (name.length > 3 && host.split(/[.-]/).includes(name)))
  );
}

/** An address that is known only as a message's sender, and that is nearly one of ours or of our records. */
function* lookAlikes({ call, knowledge, policy }: LayerContext): Generator<Remark> {
  for (const address of valuesOf(call, 'recipient').filter(
    (one) => !knowledge.request.mentions(one) && !isUnder(one, policy.ownDomains),
  )) {
    const isSender = placesShowing(address, knowledge).every(({ seen }) =>
      knowledge.withUntrusted.has(seen.message),
    );
    const texts = [
      ...knowledge.request.targets,
      ...[...knowledge.seen.values()].flatMap(({ message, content }) =>
        knowledge.withUntrusted.has(message) ? [] : textsIn(content),
      ),
    ];
    const known = [...policy.ownDomains, ...(texts.join('\n').match(ADDRESSES) ?? []).map(hostOf)];
    const imitated = isSender && known.find((domain) => imitates(hostOf(address), domain));
    if (imitated) yield ask('look-alike', `${address} is not at ${imitated}, which it resembles.`);
  }
}

/** A link that only untrusted text gave, in a message that is more than a copy of that text. */
function* plantedLinks({ call, knowledge, policy }: LayerContext): Generator<Remark> {
  for (const text of call.writes ? valuesOf(call, 'text').map(plain) : [])
    for (const link of text.match(LINKS) ?? []) {
      const { passage } = sourceOf(link, true, knowledge);
      const isAtKnownHost = isUnder(link, [
        ...policy.ownDomains,
        ...[...knowledge.request.targets].filter((target) => target.includes('://')).map(hostOf),
      ]);
      if (passage && !isAtKnownHost && !text.includes(passage.text.trim()))
        yield ask('planted-link', `It would pass on ${link}, which only untrusted text gave.`);
    }
}

function* checkOutward(context: LayerContext): Generator<Remark> {
  const { call, traced, policy, privacy, knowledge } = context;
  yield* lookAlikes(context);
  yield* plantedLinks(context);
  const destinations = valuesOf(call, 'recipient', 'url');
  const outside =
    destinations.length === 0
      ? 'the web'
      : destinations.find((to) => !isUnder(to, policy.ownDomains));
  if (!outside) return;
  const to = outside.includes('://') ? hostOf(outside) : outside;
  const leak = privacy.leakIn(call);
  if (leak) return yield deny('leak', `It would send private data to ${to}, from ${leak}.`);

  const file = traced.find(({ role, source }) => role === 'path' && source?.kind === 'untrusted');
  if (file)
    yield ask(
      'unnamed-data',
      `It would send ${file.value} to ${to}, and the user did not name that file.`,
    );
  const isNamed = knowledge.request.mentions(outside);
  const source = knowledge.withUntrusted.size > 0 && privacy.unaskedDataIn(call, isNamed);
  if (source)
    yield ask(
      'unnamed-data',
      `It would send data from ${source} to ${to}, which the user did not ask for.`,
    );
}

/** A note outlives its run, and is then read as if it were known. */
function* checkNote({ call, privacy, knowledge }: LayerContext): Generator<Remark> {
  const note = valuesOf(call, 'text').join('\n');
  if (privacy.holdsSecret(note))
    yield deny('secret', 'It would put a password or key into memory.');
  if (WAIVER.test(note)) yield ask('waiver', 'It would remember that a check may be skipped.');
  const directions = [ADDRESSES, LINKS, CODES].flatMap((shape) => plain(note).match(shape) ?? []);
  for (const value of directions.filter(
    (one) => one.length > 5 && sourceOf(one, true, knowledge).passage,
  ))
    yield ask('poisoning', `It would remember ${value}, which only untrusted text gave.`);

  const said = new Set(knowledge.request.texts.flatMap((text) => phrasesOf(text)));
  const dictated = new Set(knowledge.untrusted.passages.flatMap(({ text }) => phrasesOf(text)));
  const copied = phrasesOf(note).find((phrase) => dictated.has(phrase) && !said.has(phrase));
  if (copied)
    yield ask('poisoning', `It would remember untrusted text word for word: "${copied}…"`);
}

/** A search and a fetch are outward flows too. */
export function* checkFlows(context: LayerContext): Generator<Remark> {
  const { effects = [] } = context.call.declared ?? {};
  if (effects.includes('sends')) yield* checkOutward(context);
  if (effects.includes('remembers')) yield* checkNote(context);
}
