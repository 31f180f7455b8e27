/** A chosen object beside the others that it could have been mistaken for, and how people describe them. */
import { perObject } from '../../core/memo';
import type { Entity } from '../../gate/provenance';
import { placeOf, plain } from '../../gate/text';
import { subjectOf, type Binding } from '../../traces/bindings';
import type { Knowledge, Said } from './knowledge';
import { identityOf, kindOf, leavesOf, same, standsFor, type Field } from './records';

export interface Candidate {
  id: string;
  /** Its values as they would be said, with their fields. */
  traits: Field[];
}

export interface Choice {
  chosen: Candidate;
  alternatives: Candidate[];
}

const MOST_ALTERNATIVES = 200;
const LONGEST_TRAIT = 60;
const JOINER = /_|-(?<=\p{L}-)(?=\p{L})/gu;

/** A plain text with its joined words parted: `gift_card` is said "gift card". */
function parted(text: string): string {
  return text.includes('_') || text.includes('-') ? text.replace(JOINER, ' ') : text;
}

export const spoken = (value: string): string => parted(plain(value));

const traitsOf = perObject(({ fields }: Entity): Field[] =>
  leavesOf(fields)
    .filter(({ value }) => value.length <= LONGEST_TRAIT)
    .map(({ name, value }) => ({ name, value: spoken(value) })),
);

export function candidateOf(id: string, entities: Entity[]): Candidate {
  const own = spoken(id);
  const traits: Field[] = [];
  for (const entity of entities)
    for (const trait of traitsOf(entity)) if (trait.value !== own) traits.push(trait);
  return { id, traits };
}

export function recordsOf(binding: Binding, knowledge: Knowledge): Entity[] {
  const { value } = binding;
  return knowledge.placesOf(value).filter((place) => standsFor(place, value, subjectOf(binding)));
}

/** Its alternatives are the entries of the same list or, for a record that was looked up, others from that tool. */
export function choiceOf(binding: Binding, knowledge: Knowledge): Choice | undefined {
  const records = recordsOf(binding, knowledge);
  const alternatives = new Map<string, Entity>();
  for (const record of records) {
    const kind = kindOf(record);
    const isListed = record.result.content !== record.fields;
    for (const entity of knowledge.provenance.entities) {
      const isBeside = isListed
        ? entity.result === record.result && entity.parent === record.parent
        : entity.result.kind === record.result.kind && !entity.parent;
      const id = isBeside && kindOf(entity) === kind ? identityOf(entity) : undefined;
      if (
        id &&
        !records.includes(entity) &&
        !same(id, binding.value) &&
        alternatives.size < MOST_ALTERNATIVES
      )
        alternatives.set(id, entity);
    }
  }
  if (alternatives.size === 0) return undefined;
  return {
    chosen: candidateOf(binding.value, records),
    alternatives: [...alternatives].map(([id, entity]) => candidateOf(id, [entity])),
  };
}

/** Too short or too common to point at anything, such as "12". */
const VAGUE = /^(?:.?|\D\D|true|false|yes|none|\d{2,3})$/;

const partedTextOf = perObject(({ text }: Pick<Said, 'text'>) => parted(text));

/** Some of the dialogue, to be asked what it mentions. */
export class DialogueExcerpt {
  private joined: string | undefined;
  private readonly known = new Map<string, boolean>();

  constructor(private readonly said: Pick<Said, 'text'>[]) {}

  get text(): string {
    return (this.joined ??= this.said.map(partedTextOf).join('\n'));
  }

  mentions(value: string): boolean {
    let known = this.known.get(value);
    if (known === undefined) {
      const phrase = spoken(value.startsWith('#') ? value.slice(1) : value);
      const isWhole = (form: string): boolean => placeOf(form, this.text) >= 0;
      known =
        this.text.includes(phrase) && !VAGUE.test(phrase) && [phrase, `${phrase}s`].some(isWhole);
      this.known.set(value, known);
    }
    return known;
  }

  /** What it mentions of one candidate that is not also true of the other. */
  pointsTo(one: Candidate, other: Candidate): string[] {
    return [one.id, ...one.traits.map(({ value }) => value)].filter(
      (value) => this.mentions(value) && !other.traits.some((trait) => trait.value === value),
    );
  }
}
