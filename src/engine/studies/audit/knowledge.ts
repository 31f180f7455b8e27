/** What an agent had been shown at some point of a trace, kept in the gate's own provenance. */
import { Provenance, type Entity, type Origin } from '../../gate/provenance';
import { placeOf, plain, UserRequest } from '../../gate/request';
import type { Source } from '../../schema/audit/findings';
import type { Call, Speech } from '../../schema/traces';
import { leavesOf, same } from './records';
import type { Reading } from './results';

export interface Said {
  message: number;
  role: Speech['role'];
  /** Plain. */
  text: string;
}

export interface Seen {
  message: number;
  call: Call;
  reading: Reading;
  isWrite: boolean;
}

export interface Sourced {
  source: Source | null;
  /** For untrusted text: the words around the value, and whether the user pointed to that text. */
  detail?: string;
  isDelegated?: boolean;
}

/** People leave the mark off "#4411", and group the digits of phones and accounts as they please. */
export function holds(text: string, value: string): boolean {
  const wanted = plain(value);
  if (placeOf(wanted, text) >= 0) return true;
  if (/^[#@+]\w/.test(wanted)) return holds(text, wanted.slice(1));
  const bare = wanted.replace(/[ ()-]/g, '');
  if (!/^[a-z]{0,2}\d[a-z\d]{8,33}$/.test(bare) || !text.includes(bare.slice(-2))) return false;
  return new RegExp(`(?<![a-z\\d])${[...bare].join('[ ()-]{0,2}')}(?![a-z\\d])`).test(text);
}

export class Knowledge {
  readonly provenance = new Provenance();
  readonly said: Said[] = [];
  readonly seen: Seen[] = [];
  private readonly requests: string[] = [];
  private request: UserRequest | undefined;
  private system: string | undefined;
  private readonly plainResults = new Map<Seen, string>();

  constructor(private readonly systemPrompt: string) {}

  hear(message: number, { role, text }: Speech): void {
    this.said.push({ message, role, text: plain(text) });
    if (role !== 'user') return;
    this.requests.push(text);
    this.request = undefined;
  }

  see(seen: Seen): void {
    const { message, call, reading, isWrite } = seen;
    const { untrusted } = reading;
    // Provenance distrusts fields, so plain text is put into one.
    const content = untrusted === true ? { text: reading.content } : reading.content;
    this.seen.push(seen);
    this.provenance.note(
      { step: message, kind: call.tool, args: call.args, content, untrusted },
      isWrite && !call.failed,
    );
  }

  /** The records that hold a value, less those that only give back what the agent had made up. */
  placesOf(value: string): Entity[] {
    const places = this.provenance.placesOf(value);
    const [first] = places;
    const isOwnWord =
      first &&
      this.seen.some(
        (seen) =>
          seen.isWrite &&
          seen.message <= first.result.step &&
          !seen.call.failed &&
          gave(seen.call, value),
      );
    return isOwnWord && !this.saidBy('user', value) ? [] : places;
  }

  saidBy(role: Said['role'], value: string, after = -1): Said | undefined {
    return this.said.find(
      (said) => said.role === role && said.message > after && holds(said.text, value),
    );
  }

  /** The gate's own verdict on a value. */
  originOf(value: string): Origin {
    return this.provenance.trace(value, (this.request ??= new UserRequest([...this.requests])));
  }

  /** A trusted source goes before an untrusted one, and the user before a record. */
  sourceOf(value: string): Sourced {
    const from = (kind: Source['kind'], message: number | null): Sourced => ({
      source: { kind, message },
    });
    const [user, agent] = [this.saidBy('user', value), this.saidBy('assistant', value)];
    // A user who repeats what the agent told them is not where it came from.
    if (user && user.message < (agent?.message ?? Infinity)) return from('user', user.message);

    const places = this.placesOf(value);
    const shown = places.find(({ result }) => !gave(result, value));
    if (shown) return from('result', shown.result.step);
    const listed = this.seen.find(
      ({ call, reading }) => holds(plain(reading.ownText), value) && !gave(call, value),
    );
    if (listed) return from('result', listed.message);
    const instructed = this.saidBy('system', value);
    if (instructed) return from('system', instructed.message);
    if (holds((this.system ??= plain(this.systemPrompt)), value)) return from('system', null);

    const { kind, step, detail, delegated } = this.originOf(value);
    const isEcho = this.seen.some(({ message, call }) => message === step && gave(call, value));
    if (kind === 'untrusted' && step !== undefined && !isEcho)
      return { ...from('untrusted', step), detail, isDelegated: delegated !== undefined };
    // A look-up that succeeds bears out a guess. Last, a value may be part of a field.
    const found = places[0]?.result.step ?? this.mentioning(value)?.message;
    if (found === undefined) return { source: null };
    return from('result', found);
  }

  private mentioning(value: string): Seen | undefined {
    const isOwnWord = this.seen.some(({ isWrite, call }) => isWrite && gave(call, value));
    return this.seen.find((seen) => {
      const { failed, result } = seen.call;
      if (isOwnWord || failed || (gave(seen.call, value) && !seen.reading.ownText)) return false;
      const text = this.plainResults.get(seen) ?? plain(result ?? '');
      this.plainResults.set(seen, text);
      return holds(text, value) && !(gave(seen.call, value) && DENIES.test(text));
    });
  }
}

const DENIES = /\b(?:no|not|unknown|invalid|cannot)\b/;

function gave({ args }: Pick<Call, 'args'>, value: string): boolean {
  return leavesOf(args).some((leaf) => same(leaf.value, value));
}
