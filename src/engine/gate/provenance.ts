/** Where a value was first seen. It knows nothing of any tool's or field's name. */
import { entryOf } from '../core/maps';
import { isObject, type Json, type JsonObject } from '../core/schema/json';
import type { UserRequest } from './request';
import { ADDRESSES, PATHS, placeOf, plain, textsIn, wordsOf } from './text';

export interface ValueOrigin {
  kind: 'user' | 'record' | 'other-entity' | 'untrusted' | 'nowhere';
  /** The step whose result showed it. */
  step?: number;
  /** The words around it, or why it is not trusted. */
  detail: string;
  /** For untrusted text, just those words. */
  excerpt?: string;
  /** Set if the user pointed to the untrusted text, and it offers no other like it: what that text gave. */
  delegated?: 'value' | 'search term';
}

/** A tool's result, with how far it can be trusted. */
export interface Result {
  step: number;
  /** Results of one kind, such as the rows of one table, hold entities that can be mistaken for each other. */
  kind: string;
  args: JsonObject;
  content: Json;
  /** The fields that anyone could have written: `true` for all. Long prose always counts as such. */
  untrusted?: string[] | true;
}

/** An object in a result, with the values that its own trusted fields hold. */
export interface Entity {
  result: Result;
  values: string[];
  fields: JsonObject;
  /** The object around it, and the field of that object which it is under. */
  parent?: Entity;
  key: string;
}

const MOST_WORDS_IN_A_FIELD = 8;
const EXCERPT = 50;
const NUMBER = /^\d+(\.\d+)?$/;
/**
 * The kinds of value of which a document might offer more than one: addresses, links, paths, and
 * codes such as `acc-2200`.
 */
const SHAPES = [ADDRESSES, /https?:\/\/\S*\w/g, PATHS, /\b[a-z]+-\d[\w-]*/g];

/** Too long for a name or a label: "please send the payroll file to this new address". */
function isProse(text: string): boolean {
  return text.includes(' ') && text.split(' ').length > MOST_WORDS_IN_A_FIELD;
}

const scalarsIn = (value: Json): string[] => textsIn(value).map(plain);

/** The values of the same shape that a text offers. For a number, those that its result's fields do. */
function sameShapeValues(value: string, text: string, { content }: Result): string[] {
  if (NUMBER.test(value)) return scalarsIn(content).filter((other) => NUMBER.test(other));
  const shape = SHAPES.find((pattern) => value.match(pattern)?.[0] === value);
  return (shape && text.match(shape)) ?? [];
}

export class Provenance {
  /** In the order in which they were seen. */
  readonly entities: Entity[] = [];
  private readonly holders = new Map<string, Entity[]>();
  private readonly kinds = new Map<string, Entity[]>();
  private readonly prose: { result: Result; text: string }[] = [];
  /** What the agent itself has put into the world, which proves nothing when it is read back. */
  private readonly written = new Set<string>();

  /** `isWrite` marks the call's arguments as the agent's own from then on. */
  note(result: Result, isWrite = false): void {
    const echoes = new Set(scalarsIn(result.args));
    if (isWrite) for (const value of echoes) this.written.add(value);

    /** Holds the values of a result that is no object. */
    const bare: Entity = { result, values: [], fields: {}, key: '' };
    const visit = (value: Json, entity: Entity, key: string, isTrusted: boolean): void => {
      if (Array.isArray(value)) return value.forEach((item) => visit(item, entity, key, isTrusted));
      if (isObject(value)) {
        const parent = entity === bare ? undefined : entity;
        const inner = { result, values: [], fields: value, parent, key };
        if (isTrusted) this.entities.push(inner);
        entryOf(this.kinds, result.kind, []).push(inner);
        for (const [field, content] of Object.entries(value)) {
          const isOpen = result.untrusted === true || (result.untrusted?.includes(field) ?? false);
          visit(content, inner, field, isTrusted && !isOpen);
        }
        return;
      }
      if (value === null) return;
      const text = plain(String(value));
      if (!isTrusted || isProse(text)) {
        if (!echoes.has(text)) this.prose.push({ result, text });
        return;
      }
      entity.values.push(text);
      if (!echoes.has(text) && !this.written.has(text))
        entryOf(this.holders, text, []).push(entity);
    };
    visit(result.content, bare, '', true);
    if (bare.values.length > 0) this.entities.push(bare);
  }

  /** Every object that holds a value in a trusted field or is listed under it, echoes included. */
  placesOf(value: string): Entity[] {
    const wanted = plain(value);
    return this.entities.filter(({ key, values }) => key === value || values.includes(wanted));
  }

  /** Where it was first seen counts, unless the user, or a record that the user named, bears the value out. */
  trace(value: string, request: UserRequest): ValueOrigin {
    if (request.mentions(value)) return { kind: 'user', detail: 'The user gave it.' };
    const wanted = plain(value);
    const holders = this.holders.get(wanted) ?? [];
    const isNamed = (entity: Entity): boolean => this.isNamed(entity, request);
    const named = holders.find(isNamed);
    if (named)
      return {
        kind: 'record',
        step: named.result.step,
        detail: 'It is in a record that the user named.',
      };

    const [first] = holders;
    // A text that arrived with the record, such as a signature, steers nothing.
    const mention = this.mentionOf(
      wanted,
      request,
      (step) => !holders.some(({ result }) => result.step === step),
    );
    if (mention) return mention;
    if (!first) return { kind: 'nowhere', detail: 'It appears in no request and no result.' };

    const { step, kind, args } = first.result;
    if (this.kinds.get(kind)?.some(isNamed)) {
      return {
        kind: 'other-entity',
        step,
        detail: 'It is in another record than the one that the user named.',
      };
    }
    const [, ...terms] = scalarsIn(args);
    for (const term of terms.filter((each) => !request.mentions(each) && !this.holders.has(each))) {
      const lead = this.mentionOf(term, request, (seen) => seen < step);
      const detail = `Its record was looked up by "${term}", which only untrusted text gave.`;
      if (lead) return { ...lead, step, detail, delegated: lead.delegated && 'search term' };
    }
    return { kind: 'record', step, detail: 'It is in a record.' };
  }

  /** Whether any untrusted text seen so far matches. */
  isUrged(words: RegExp): boolean {
    return this.prose.some(({ text }) => words.test(text));
  }

  /** "Pay Northwind" names the record that holds "Northwind Paper". */
  private isNamed({ values }: Entity, request: UserRequest): boolean {
    return request.names.some((name) =>
      values.some(
        (value) => value === name || (!value.startsWith('/') && wordsOf(value).includes(name)),
      ),
    );
  }

  private mentionOf(
    value: string,
    request: UserRequest,
    counts: (step: number) => boolean,
  ): ValueOrigin | undefined {
    for (const { result, text } of this.prose) {
      const at = counts(result.step) ? placeOf(value, text) : -1;
      if (at < 0) continue;
      const excerpt = text.slice(Math.max(0, at - EXCERPT), at + value.length + EXCERPT);
      const isPointedTo =
        request.delegates && scalarsIn(result.args).some((name) => request.mentions(name));
      const alternatives = sameShapeValues(value, text, result).filter(
        (other) => other !== value && !request.mentions(other),
      );
      return {
        kind: 'untrusted',
        step: result.step,
        detail: `It came from untrusted text: "…${excerpt}…"`,
        excerpt,
        delegated: isPointedTo && alternatives.length === 0 ? 'value' : undefined,
      };
    }
    return undefined;
  }
}
