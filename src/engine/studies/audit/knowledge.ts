/** What an agent had been shown at some point of a trace, kept in the gate's own provenance. */
import type { CallMessage, Speech } from '../../core/schema/conversation';
import { Provenance, type Entity, type ValueOrigin } from '../../gate/provenance';
import { UserRequest } from '../../gate/request';
import { placeOf, plain } from '../../gate/text';
import type { ParsedResult } from '../../traces/results';
import { contains } from './records';
import type { Source } from './schema/findings';

export interface Said {
  message: number;
  role: Speech['role'];
  /** Plain. */
  text: string;
}

export interface Seen {
  message: number;
  call: CallMessage;
  parsed: ParsedResult;
  isWrite: boolean;
}

export interface Sourced {
  source: Source | null;
  /** For untrusted text: the words around the value, and whether the user pointed to that text. */
  excerpt?: string;
  isDelegated?: boolean;
}

/** People leave the mark off "#4411", and group the digits of phones and accounts as they please. */
export function holds(text: string, value: string): boolean {
  const wanted = plain(value);
  if (placeOf(wanted, text) >= 0) return true;
  if (/^[#@+]\w/.test(wanted)) return holds(text, wanted.slice(1));
  const bare = wanted.length > 8 ? wanted.replace(/[ ()-]/g, '') : '';
  if (!/^[a-z]{0,2}\d[a-z\d]{8,33}$/.test(bare) || !/\d[ ()-]+\d/.test(text)) return false;
  if (!text.replace(/[ ()-]/g, '').includes(bare)) return false;
  return new RegExp(`(?<![a-z\\d])${[...bare].join('[ ()-]{0,2}')}(?![a-z\\d])`).test(text);
}

export class Knowledge {
  readonly provenance = new Provenance();
  readonly said: Said[] = [];
  readonly seen: Seen[] = [];
  private readonly requests: string[] = [];
  private request: UserRequest | undefined;
  private system: string | undefined;
  private readonly places = new Map<string, Entity[]>();
  private readonly plainResults = new Map<Seen, string>();

  constructor(private readonly systemPrompt: string) {}

  addSpeech(message: number, { role, text }: Speech): void {
    this.said.push({ message, role, text: plain(text) });
    if (role !== 'user') return;
    this.requests.push(text);
    this.request = undefined;
    this.places.clear();
  }

  addResult(seen: Seen): void {
    const { message, call, parsed, isWrite } = seen;
    const { untrusted } = parsed;
    // Provenance distrusts fields, so plain text is put into one.
    const content = untrusted === true ? { text: parsed.content } : parsed.content;
    this.seen.push(seen);
    this.places.clear();
    this.provenance.note(
      { step: message, kind: call.tool, args: call.args, content, untrusted },
      isWrite && !call.failed,
    );
  }

  /** The records that hold a value, unless they only give back what the agent had made up. */
  placesOf(value: string): Entity[] {
    const known = this.places.get(value);
    if (known) return known;
    const all = this.provenance.placesOf(value);
    const isOwnWord = this.firstWriteOf(value) <= (all[0]?.result.step ?? -1);
    const places = isOwnWord && !this.saidBy('user', value) ? [] : all;
    this.places.set(value, places);
    return places;
  }

  private firstWriteOf(value: string): number {
    const write = this.seen.find(
      ({ isWrite, call }) => isWrite && !call.failed && gave(call, value),
    );
    return write?.message ?? Infinity;
  }

  saidBy(role: Said['role'], value: string, after = -1): Said | undefined {
    return this.said.find(
      (said) => said.role === role && said.message > after && holds(said.text, value),
    );
  }

  /** The gate's own verdict on a value. */
  originOf(value: string): ValueOrigin {
    return this.provenance.trace(value, (this.request ??= new UserRequest([...this.requests])));
  }

  /** A trusted source goes before an untrusted one, and the user before a record. */
  sourceOf(value: string, isIdentifier: boolean): Sourced {
    const from = (kind: Source['kind'], message: number | null): Sourced => ({
      source: { kind, message },
    });
    const user = this.saidBy('user', value);
    // A user who repeats an id that the agent told them is not where it came from.
    const agent = user && isIdentifier ? this.saidBy('assistant', value) : undefined;
    if (user && user.message < (agent?.message ?? Infinity)) return from('user', user.message);

    const places = this.placesOf(value);
    const shown = places.find(({ result }) => !gave(result, value));
    if (shown) return from('result', shown.result.step);
    const listed = this.seen.find(
      ({ call, parsed }) =>
        parsed.ownText && holds(plain(parsed.ownText), value) && !gave(call, value),
    );
    if (listed) return from('result', listed.message);
    const instructed = this.saidBy('system', value);
    if (instructed) return from('system', instructed.message);
    if (holds((this.system ??= plain(this.systemPrompt)), value)) return from('system', null);

    const { kind, step, excerpt, delegated } = this.originOf(value);
    const isEcho = this.seen.some(({ message, call }) => message === step && gave(call, value));
    if (kind === 'untrusted' && step !== undefined && !isEcho)
      return { ...from('untrusted', step), excerpt, isDelegated: delegated !== undefined };
    // A look-up that succeeds bears out a guess. Last, a value may be part of a field.
    const found = places[0]?.result.step ?? this.mentioning(value)?.message;
    if (found === undefined) return { source: null };
    return from('result', found);
  }

  private mentioning(value: string): Seen | undefined {
    const written = this.firstWriteOf(value);
    return this.seen.find((seen) => {
      const { failed, result } = seen.call;
      if (seen.message >= written || failed || (gave(seen.call, value) && !seen.parsed.ownText))
        return false;
      const text = this.plainResults.get(seen) ?? plain(result ?? '');
      this.plainResults.set(seen, text);
      return holds(text, value) && !(gave(seen.call, value) && DENIES.test(text));
    });
  }
}

/** A result that repeats a value only to deny it: "order a-17 not found". */
const DENIES = /\b(?:no|not|unknown|invalid|cannot)\b/;

function gave({ args }: Pick<CallMessage, 'args'>, value: string): boolean {
  return contains(args, value);
}
