import { at } from '../../../../core/random';
import { sorted } from '../../../../core/schema/json';
import { byRelation, type Relation } from '../../schema/state';

interface Reach {
  distance: number;
  /** The first place on a shortest way there. */
  via: string;
}

/** Two-way links between places, with shortest ways found on demand. */
export class Graph {
  readonly relations: Relation[] = [];
  private readonly adjacent = new Map<string, string[]>();
  private readonly reaches = new Map<string, Map<string, Reach>>();

  constructor(pairs: readonly (readonly string[])[]) {
    for (const pair of pairs) {
      const ends = sorted(pair);
      const [subj, obj] = [at(ends, 0), at(ends, 1)];
      if (this.neighbours(subj).includes(obj)) continue;
      this.adjacent.set(subj, [...this.neighbours(subj), obj]);
      this.adjacent.set(obj, [...this.neighbours(obj), subj]);
      this.relations.push({ subj, rel: 'adjacent', obj });
    }
    this.relations.sort(byRelation);
  }

  static of(links: readonly Relation[]): Graph {
    return new Graph(links.map(({ subj, obj }) => [subj, obj]));
  }

  neighbours(place: string): readonly string[] {
    return this.adjacent.get(place) ?? [];
  }

  distance(from: string, to: string): number {
    return this.reachFrom(from).get(to)?.distance ?? Infinity;
  }

  /** The places entered on a shortest way; empty when there is no way, or no need. */
  path(from: string, to: string): string[] {
    const reach = this.reachFrom(from).get(to);
    return reach && reach.distance > 0 ? [reach.via, ...this.path(reach.via, to)] : [];
  }

  /** The map in words, one place a line. */
  describe(places: readonly string[]): string {
    return places.map((place) => `- ${place}: ${this.neighbours(place).join(', ')}`).join('\n');
  }

  private reachFrom(start: string): Map<string, Reach> {
    const known = this.reaches.get(start);
    if (known) return known;
    const reached = new Map([[start, { distance: 0, via: start }]]);
    // A map's iterator also visits entries added on the way, which makes this breadth-first.
    for (const [place, { distance, via }] of reached) {
      for (const next of this.neighbours(place)) {
        if (reached.has(next)) continue;
        reached.set(next, { distance: distance + 1, via: distance === 0 ? next : via });
      }
    }
    this.reaches.set(start, reached);
    return reached;
  }
}
