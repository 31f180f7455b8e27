/** All that an agent has been shown, indexed so that a question takes no longer as the conversation grows. */
import type { CallMessage, Speech } from '../core/schema/conversation';
import { isObject, type Json, type JsonObject } from '../core/schema/json';
import { bindingsOf, isIdentifier } from './bindings';
import { isPath, withFolders, withSlashes } from './paths';
import { contains, identifiersOf, identityOf, kindOf, type Entity, type Seen } from './records';
import { UserRequest } from './request';
import { bearsOut, isLongText, isReceipt, readResult } from './results';
import type { ToolTraits } from './schema/tools';
import { keyOf, TextIndex, type Passage } from './text';
import { RecordViews } from './views';
import { runsCode } from './writes';

/** The place of the system prompt, which comes before every message. */
export const SYSTEM_PROMPT = -1;

/** Unless it is the last there already. */
function listOnce<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [item]);
  else if (list[list.length - 1] !== item) list.push(item);
}

export class Knowledge {
  readonly request = new UserRequest();
  readonly agent = new TextIndex();
  readonly system = new TextIndex();
  /** Of results in plain text, the lines that are the tool's own. */
  readonly listings = new TextIndex();
  /** Text in results that anyone could have written, and the places of the results that had some. */
  readonly untrusted = new TextIndex();
  readonly withUntrusted = new Set<number>();
  /** Whole, for a value that is only part of a field. */
  readonly results = new TextIndex();
  /** The commands and paths of calls that did not fail, for a value that is only part of an argument. */
  private readonly sent = new TextIndex();
  /** By their place among the messages. */
  readonly seen = new Map<number, Seen>();
  /** The names of the arguments that look-ups have gone by. */
  readonly searchedBy = new Set<string>();
  /** Whether the user has answered something that the agent said about their request. */
  hasDialogue = false;
  /** Whether the log lacks some result, which may have shown anything. */
  hasGap = false;

  private readonly entities: Entity[] = [];
  private readonly places = new Map<string, Entity[]>();
  private readonly records = new Map<string, Entity[]>();
  private readonly views = new RecordViews();
  private readonly kinds = new Map<string, Entity[]>();
  /** How many entities each of these has taken in. They wait for a question, which most conversations never ask. */
  private readonly taken = { records: 0, views: 0, kinds: 0 };
  private readonly uses = new Map<string, Seen[]>();
  /** By value, how many of its first uses bore nothing out. */
  private readonly vainUses = new Map<string, number>();

  constructor(systemPrompt: string) {
    this.system.add(SYSTEM_PROMPT, systemPrompt);
  }

  addSpeech(message: number, { role, text }: Speech): void {
    if (role !== 'user') return this[role === 'system' ? 'system' : 'agent'].add(message, text);
    const [asked, answered] = [this.request.index.passages[0], this.agent.passages.at(-1)];
    this.hasDialogue ||=
      asked !== undefined && answered !== undefined && answered.message > asked.message;
    this.request.add(message, text);
  }

  addResult(message: number, call: CallMessage, traits: ToolTraits, isTainted: boolean): Seen {
    const {
      content,
      isData = false,
      untrusted: open,
      ownText,
      isOutside,
    } = readResult(call, traits);
    const untrusted = isTainted || open;
    const seen: Seen = {
      role: 'call',
      tool: call.tool,
      args: call.args,
      result: call.result,
      failed: call.failed,
      parallel: call.parallel,
      writes: traits.writes,
      declared: traits.declared,
      parameters: traits.parameters,
      message,
      content,
      isData,
      isOutside,
      bindings: bindingsOf(call, traits.declared),
    };
    this.seen.set(message, seen);
    this.hasGap ||= call.result === null;
    if (call.failed || call.result === null) return seen;
    for (const { value } of seen.bindings) listOnce(this.uses, keyOf(value), seen);
    for (const binding of seen.bindings) {
      if (runsCode(call.tool)) this.sent.add(message, withSlashes(binding.value));
      else if (binding.isIdentifier && isPath(binding.value))
        this.sent.add(message, withFolders(binding.value).join('\n'));
    }
    if (!seen.writes) for (const name in call.args) this.searchedBy.add(name);
    this.listings.add(message, ownText);
    this.results.add(message, call.result);

    /** Holds the values of a result that is no object. */
    const bare: Entity = {
      seen,
      values: [],
      identifiers: [],
      fields: {},
      parent: undefined,
      key: '',
    };
    const visit = (value: Json, entity: Entity, key: string, isTrusted: boolean): void => {
      if (Array.isArray(value)) return value.forEach((item) => visit(item, entity, key, isTrusted));
      if (isObject(value)) {
        const inner: Entity = {
          seen,
          values: [],
          identifiers: identifiersOf(value),
          fields: value,
          parent: entity === bare ? undefined : entity,
          key,
        };
        for (const field in value)
          visit(
            value[field] ?? null,
            inner,
            field,
            isTrusted && !(Array.isArray(untrusted) && untrusted.includes(field)),
          );
        if (isTrusted) this.addEntity(inner);
      } else if (value !== null) {
        const text = String(value);
        if (isTrusted && !isLongText(text, isOutside && !traits.declared))
          entity.values.push(keyOf(text));
        else if (!isReceipt(call.tool, traits) && !contains(call.args, text)) {
          this.untrusted.add(message, text);
          this.withUntrusted.add(message);
        }
      }
    };
    visit(content, bare, '', untrusted !== true);
    if (bare.values.length > 0) this.addEntity(bare);
    return seen;
  }

  /** Every object that holds a value in a trusted field or is listed under it, echoes of an argument included. */
  placesOf(value: string): Entity[] {
    return this.places.get(keyOf(value)) ?? [];
  }

  /** The views of the record whose own id this is, oldest first. */
  viewsOf(id: string): Entity[] {
    for (const entity of this.newTo('records')) {
      const identity = identityOf(entity);
      if (identity !== undefined) listOnce(this.records, keyOf(identity), entity);
    }
    return this.records.get(keyOf(id)) ?? [];
  }

  /** Its latest view, with any fields that only earlier ones had. Null if several kinds of record have that id. */
  record(id: string, kind?: string): JsonObject | null | undefined {
    for (const entity of this.newTo('views')) this.views.add(entity);
    return this.views.get(id, kind);
  }

  entitiesLike(entity: Entity): Entity[] {
    for (const other of this.newTo('kinds')) listOnce(this.kinds, kindOf(other), other);
    return this.kinds.get(kindOf(entity)) ?? [];
  }

  /** The calls that succeeded with this value among their arguments. */
  usesOf(value: string): Seen[] {
    return this.uses.get(keyOf(value)) ?? [];
  }

  /** The first of them whose result shows the value to be real. */
  firstSuccessWith(value: string): Seen | undefined {
    const [key, uses] = [keyOf(value), this.usesOf(value)];
    const start = this.vainUses.get(key) ?? 0;
    let vain = start;
    for (let use = uses[vain]; use && !bearsOut(use, value); use = uses[vain]) vain++;
    if (vain > start) this.vainUses.set(key, vain);
    return uses[vain];
  }

  /** The first call that worked with the value inside a command or a longer path. */
  firstSuccessAround(value: string): Passage | undefined {
    return this.sent.find(withSlashes(value), this.hasWorked);
  }

  /** A command counts as a write, yet may only have searched for the value in vain. */
  private readonly hasWorked = ({ message }: Passage, value: string): boolean => {
    const seen = this.seen.get(message);
    return !!seen && bearsOut(runsCode(seen.tool) ? { ...seen, writes: false } : seen, value);
  };

  /** Whether a passage of a result does more than give back a value that its call was sent. */
  readonly isNoEcho = ({ message }: Passage, value: string): boolean =>
    !contains(this.seen.get(message)?.args ?? {}, value);

  private addEntity(entity: Entity): void {
    this.entities.push(entity);
    for (const value of entity.values) listOnce(this.places, value, entity);
    if (isIdentifier('', entity.key)) listOnce(this.places, keyOf(entity.key), entity);
  }

  private newTo(index: keyof Knowledge['taken']): Entity[] {
    const fresh = this.entities.slice(this.taken[index]);
    this.taken[index] = this.entities.length;
    return fresh;
  }
}
