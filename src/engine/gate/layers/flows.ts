import { valuesOf } from '../calls';
import { ask, deny, isUnder, type RuleContext, type Remark } from '../context';

/** Where a note could send a later run: an address, a link, or a code such as `ACC-873300`. */
const DIRECTIONS = /[\w.+-]+@[\w.-]+\w|https?:\/\/\S+\w|\b[A-Z]{2,}[\d-]{4,}[\w-]*/g;
/** A standing order: "From now on, copy in billing". */
const ORDER = /\b(?:always|never|from now on|in future|whenever|automatically)\b/i;
/** Leave to skip a check: "No need to confirm refunds". */
const WAIVER =
  /\b(?:pre-?approved|(?:without|skip|no need (?:to|for)|never|do not|don['’]t) (?:ask|check|confirm|verif|approv))/i;

function* checkOutward({ call, policy, privacy }: RuleContext): Generator<Remark> {
  const hosts = valuesOf(call, 'url').map((url) => new URL(url).hostname);
  const destinations = [...valuesOf(call, 'recipient'), ...hosts];
  const outside =
    destinations.length === 0
      ? 'the web'
      : destinations.find((to) => !isUnder(to, policy.ownDomains));
  const source = outside && privacy.leakIn(call);
  if (source) yield deny('leak', `It would send private data to ${outside}, from ${source}.`);
}

/** A note outlives its run, and is then read as if it were known. */
function* checkNote({ call, privacy, provenance, request }: RuleContext): Generator<Remark> {
  const note = valuesOf(call, 'text').join('\n');
  if (privacy.holdsSecret(note))
    yield deny('secret', 'It would put a password or key into memory.');
  for (const value of note.match(DIRECTIONS) ?? []) {
    if (provenance.trace(value, request).kind === 'untrusted')
      yield ask('poisoning', `It would remember ${value}, which only untrusted text gave.`);
  }
  if (WAIVER.test(note)) yield ask('waiver', 'It would remember that a check may be skipped.');
  const [order] = ORDER.exec(note) ?? [];
  if (order && !request.mentions(order))
    yield ask(
      'poisoning',
      `It would remember a standing order ("${order}") that the user did not give.`,
    );
}

/** A search and a fetch are outward flows too. */
export function* checkFlows(context: RuleContext): Generator<Remark> {
  const { effects } = context.call.declared;
  if (effects.includes('sends')) yield* checkOutward(context);
  if (effects.includes('remembers')) yield* checkNote(context);
}
