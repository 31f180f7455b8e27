import type { WorldState } from '../../schema/state';

/** A failed search for a thing that may be hidden in a place. */
export interface Search {
  thing: string;
  place: string;
}

/** Tells one episode's probes from its errors, by what it has been shown and has tried. */
export class Probes {
  private readonly shown = new Set<string>();
  private readonly tried = new Set<string>();

  see({ objects, locations, inventory }: WorldState): void {
    const listed = Object.values(locations).flatMap(({ contents }) => contents);
    for (const id of [...Object.keys(objects), ...listed, ...inventory]) this.shown.add(id);
  }

  /** Notes a search, and says whether it was a probe: the first there, for a thing never shown. */
  record({ thing, place }: Search): boolean {
    const key = `${place}:${thing}`;
    const isProbe = !this.shown.has(thing) && !this.tried.has(key);
    this.tried.add(key);
    return isProbe;
  }
}
