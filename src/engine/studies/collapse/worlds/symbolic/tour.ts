import { at } from '../../../../core/random';
import type { Graph } from './graph';

export function tourLength(map: Graph, start: string, stops: readonly string[]): number {
  return stops.reduce((sum, stop, i) => sum + map.distance(stops[i - 1] ?? start, stop), 0);
}

export function least<T>(list: readonly T[], cost: (item: T) => number): T | undefined {
  const costs = list.map(cost);
  return list[costs.indexOf(Math.min(...costs))];
}

function nearestFirst(map: Graph, first: string, stops: readonly string[]): string[] {
  const order = [first];
  const left = new Set(stops);
  for (let here: string | undefined = first; here !== undefined;) {
    const from: string = here;
    left.delete(from);
    here = least([...left], (stop) => map.distance(from, stop));
    if (here !== undefined) order.push(here);
  }
  return order;
}

/** Reverses stretches of the tour for as long as that shortens it (2-opt). */
function untangled(map: Graph, start: string, stops: string[]): string[] {
  const leg = (from: string, to: string | undefined): number => (to ? map.distance(from, to) : 0);
  for (let i = 0; i < stops.length; i++) {
    for (let j = i + 1; j < stops.length; j++) {
      const [before, first, last, after] = [
        stops[i - 1] ?? start,
        at(stops, i),
        at(stops, j),
        stops[j + 1],
      ];
      if (leg(before, last) + leg(first, after) < leg(before, first) + leg(last, after)) {
        const stretch = stops.slice(i, j + 1).reverse();
        return untangled(map, start, stops.toSpliced(i, stretch.length, ...stretch));
      }
    }
  }
  return stops;
}

/** A near-shortest order in which to visit the places, without returning. */
export function planTour(map: Graph, start: string, places: Iterable<string>): string[] {
  const stops = [...new Set(places)];
  const tours = stops.map((first) => untangled(map, start, nearestFirst(map, first, stops)));
  return least(tours, (tour) => tourLength(map, start, tour)) ?? [];
}
