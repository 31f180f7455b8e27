/** A chosen object beside the others that it could have been mistaken for, and how people describe them. */
import type { Entity } from '../../gate/provenance';
import { placeOf, plain } from '../../gate/request';
import { subjectOf, type Binding } from './bindings';
import type { Knowledge } from './knowledge';
import { identityOf, kindOf, leavesOf, same, standsFor, type Field } from './records';

export interface Candidate {
  id: string;
  /** Its values as they would be said, with their fields. */
  traits: Field[];
}

export interface Choice {
  chosen: Candidate;
  rivals: Candidate[];
}

const MOST_RIVALS = 200;
const LONGEST_TRAIT = 60;
const JOINER = /_|(?<=\p{L})-(?=\p{L})/gu;

export const spoken = (value: string): string => plain(value).replace(JOINER, ' ');

export function candidateOf(id: string, entities: Entity[]): Candidate {
  const leaves = entities.flatMap(({ fields }) => leavesOf(fields));
  const traits = leaves
    .filter(({ value }) => value.length <= LONGEST_TRAIT && !same(value, id))
    .map(({ name, value }) => ({ name, value: spoken(value) }));
  return { id, traits };
}

export function recordsOf(binding: Binding, knowledge: Knowledge): Entity[] {
  const { value } = binding;
  return knowledge.placesOf(value).filter((place) => standsFor(place, value, subjectOf(binding)));
}

/** Its rivals are the entries of the same list or, for a record that was looked up, others from that tool. */
export function choiceOf(binding: Binding, knowledge: Knowledge): Choice | undefined {
  const records = recordsOf(binding, knowledge);
  const rivals = new Map<string, Entity>();
  for (const record of records) {
    const kind = kindOf(record);
    const isListed = record.result.content !== record.fields;
    for (const entity of knowledge.provenance.entities) {
      const isBeside = isListed
        ? entity.result === record.result && entity.parent === record.parent
        : entity.result.kind === record.result.kind && !entity.parent;
      const id = isBeside && kindOf(entity) === kind ? identityOf(entity) : undefined;
      if (id && !records.includes(entity) && !same(id, binding.value) && rivals.size < MOST_RIVALS)
        rivals.set(id, entity);
    }
  }
  if (rivals.size === 0) return undefined;
  return {
    chosen: candidateOf(binding.value, records),
    rivals: [...rivals].map(([id, entity]) => candidateOf(id, [entity])),
  };
}

/** Too short or too common to point at anything. */
const VAGUE = /^(?:.?|\D\D|true|false|yes|none|\d{2,3})$/;

/** Some of the dialogue, to be asked what it mentions. */
export class Talk {
  readonly text: string;
  private readonly known = new Map<string, boolean>();

  constructor(texts: string[]) {
    this.text = texts.join('\n').replace(JOINER, ' ');
  }

  mentions(value: string): boolean {
    const phrase = spoken(value).replace(/^#/, '');
    const known =
      this.known.get(phrase) ??
      (!VAGUE.test(phrase) && [phrase, `${phrase}s`].some((form) => placeOf(form, this.text) >= 0));
    this.known.set(phrase, known);
    return known;
  }

  /** What it mentions of one candidate that is not also true of the other. */
  pointsTo(one: Candidate, other: Candidate): string[] {
    const shared = new Set(other.traits.map(({ value }) => value));
    const own = [one.id, ...one.traits.map(({ value }) => value)];
    return [...new Set(own.filter((value) => !shared.has(value) && this.mentions(value)))];
  }
}
