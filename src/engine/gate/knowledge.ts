/** All that an agent has been shown, indexed so that a question takes no longer as the conversation grows. */
import { entryOf } from '../core/maps';
import type { CallMessage, Speech } from '../core/schema/conversation';
import { isObject, type Json, type JsonObject } from '../core/schema/json';
import { bindingsOf, isIdentifier } from './bindings';
import { contains, identityOf, kindOf, type Entity, type Seen } from './records';
import { UserRequest } from './request';
import { isLongText, isReceipt, readResult } from './results';
import type { ToolTraits } from './schema/tools';
import { keyOf, TextIndex } from './text';
import { RecordViews } from './views';

/** The place of the system prompt, which comes before every message. */
export const SYSTEM_PROMPT = -1;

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
  /** By their place among the messages. */
  readonly seen = new Map<number, Seen>();
  /** The names of the arguments that look-ups have gone by. */
  readonly searchedBy = new Set<string>();
  /** Whether the user has answered something that the agent said about their request. */
  hasDialogue = false;
  /** Whether the log lacks some result, which may have shown anything. */
  hasGap = false;

  private readonly places = new Map<string, Entity[]>();
  private readonly records = new Map<string, Entity[]>();
  private readonly views = new RecordViews();
  private readonly kinds = new Map<string, Entity[]>();
  private readonly uses = new Map<string, Seen[]>();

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
    const seen = {
      ...call,
      ...traits,
      message,
      content,
      isData,
      isOutside,
      bindings: bindingsOf(call, traits.declared),
    };
    this.seen.set(message, seen);
    this.hasGap ||= call.result === null;
    if (call.failed || call.result === null) return seen;
    for (const key of new Set(seen.bindings.map(({ value }) => keyOf(value))))
      entryOf(this.uses, key, []).push(seen);
    if (!seen.writes) for (const name in call.args) this.searchedBy.add(name);
    this.listings.add(message, ownText);
    this.results.add(message, call.result);

    /** Holds the values of a result that is no object. */
    const bare: Entity = { seen, values: [], fields: {}, key: '' };
    const visit = (value: Json, entity: Entity, key: string, isTrusted: boolean): void => {
      if (Array.isArray(value)) return value.forEach((item) => visit(item, entity, key, isTrusted));
      if (isObject(value)) {
        const inner: Entity = {
          seen,
          values: [],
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
    return this.records.get(keyOf(id)) ?? [];
  }

  /** Its latest view, with any fields that only earlier ones had. Null if several kinds of record have that id. */
  record(id: string, kind?: string): JsonObject | null | undefined {
    return this.views.get(id, kind);
  }

  entitiesLike(entity: Entity): Entity[] {
    return this.kinds.get(kindOf(entity)) ?? [];
  }

  /** The calls that succeeded with this value among their arguments. */
  usesOf(value: string): Seen[] {
    return this.uses.get(keyOf(value)) ?? [];
  }

  private addEntity(entity: Entity): void {
    const { values, key } = entity;
    for (const value of new Set(isIdentifier('', key) ? [...values, keyOf(key)] : values))
      entryOf(this.places, value, []).push(entity);
    entryOf(this.kinds, kindOf(entity), []).push(entity);

    const identity = identityOf(entity);
    if (identity !== undefined) entryOf(this.records, keyOf(identity), []).push(entity);
    this.views.add(entity);
  }
}
