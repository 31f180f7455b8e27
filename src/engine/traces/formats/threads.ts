import { hashOf } from '../../core/hash';
import { entryOf } from '../../core/maps';
import type { Message } from '../../core/schema/conversation';
import type { Trace } from '../schema/trace';
import { totalOf } from './usage';

/** What tells one message from another. Results are left out, since they arrive later. */
export function gistOf(message: Message): unknown[] {
  return [
    message.role,
    message.role === 'call' ? [message.tool, message.args] : message.text.trim(),
  ];
}

/** One key for each opening of a trace, the whole last. */
export function openingsOf({ messages }: Trace): string[] {
  let key = '';
  return messages.map((message) => (key = hashOf([key, gistOf(message)])));
}

/** A log of requests repeats a conversation at every turn. This keeps each at its longest, with the usage of all its turns. */
export class Threads<Thread extends { trace: Trace }> {
  /** In the order in which they began. */
  readonly all: Thread[] = [];
  private readonly placesByEnding = new Map<string, number[]>();

  /** The thread that a trace with these openings goes on from, if any. */
  continuedBy(openings: string[]): Thread | undefined {
    return this.all[this.placesContinuedBy(openings)?.at(-1) ?? -1];
  }

  add(thread: Thread, openings = openingsOf(thread.trace)): void {
    const place = this.placesContinuedBy(openings)?.pop() ?? this.all.length;
    const usage = totalOf([this.all[place]?.trace.usage, thread.trace.usage]);
    if (usage) thread.trace.usage = usage;
    this.all[place] = thread;
    entryOf(this.placesByEnding, openings.at(-1) ?? '', []).push(place);
  }

  /** The same exchange twice is two conversations, so a thread must add something to go on from another. */
  private placesContinuedBy(openings: string[]): number[] | undefined {
    const ending = openings.slice(0, -1).findLast((key) => this.placesByEnding.get(key)?.length);
    return this.placesByEnding.get(ending ?? '-');
  }
}
