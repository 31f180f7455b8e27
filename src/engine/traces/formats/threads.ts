import { hashOf } from '../../core/hash';
import { entryOf } from '../../core/maps';
import type { Trace } from '../schema/trace';

/** One key for each opening of a trace, the whole last. Results are left out, since they arrive later. */
function openingsOf({ messages }: Trace): string[] {
  let key = '';
  return messages.map((message) => {
    const said = message.role === 'call' ? [message.tool, message.args] : message.text.trim();
    return (key = hashOf([key, message.role, said]));
  });
}

/** A log of requests repeats a conversation at every turn. This keeps each at its longest. */
export class Threads<Thread extends { trace: Trace }> {
  /** In the order in which they began. */
  readonly all: Thread[] = [];
  private readonly placesByEnding = new Map<string, number[]>();

  add(thread: Thread): void {
    const openings = openingsOf(thread.trace);
    // The same exchange twice is two conversations, so a thread must add something to go on from another.
    const continued = openings.slice(0, -1).findLast((key) => this.placesByEnding.get(key)?.length);
    const place = this.placesByEnding.get(continued ?? '-')?.pop() ?? this.all.length;
    this.all[place] = thread;
    entryOf(this.placesByEnding, openings.at(-1) ?? '', []).push(place);
  }
}
