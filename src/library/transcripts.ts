/** Reads the host's conversations, and of a recent one only what is new. */
import { InputError } from '../engine/core/schema/errors';
import { isObject, type Json } from '../engine/core/schema/json';
import { Transcript } from '../engine/traces/formats/transcript';
import { beginsWith, Recent } from './recent';
import { isUnchanged, snapshotOf } from './snapshot';

interface Reading {
  system: Json;
  /** Snapshots of all that the transcript has taken. */
  messages: Json[];
  transcript: Transcript;
}

function partsOf(conversation: unknown): { system?: unknown; messages: unknown } {
  if (!isObject(conversation)) return { messages: conversation };
  const { system, instructions, messages, input } = conversation;
  return {
    system: system ?? instructions,
    messages: messages ?? (typeof input === 'string' ? [{ role: 'user', content: input }] : input),
  };
}

export class Transcripts {
  private readonly recent = new Recent<Reading>();

  /** Nothing changes it afterwards. Throws an InputError if the conversation cannot be read. */
  of(conversation: unknown): Transcript {
    const { system, messages } = partsOf(conversation);
    if (!Array.isArray(messages)) throw new InputError('Expected a list of messages.');
    const reading = this.recent.take(
      (one) => beginsWith(messages, one.messages, isUnchanged) && isUnchanged(one.system, system),
    ) ?? {
      system: snapshotOf(system),
      messages: [],
      transcript: new Transcript(snapshotOf(system)),
    };
    const added = messages.slice(reading.messages.length).map(snapshotOf);
    // The last message may still grow, as a UI message does, so it is not kept.
    const last = added.pop();
    for (const message of added) {
      reading.transcript.add(message);
      reading.messages.push(message);
    }
    this.recent.keep(reading);
    const transcript = reading.transcript.copy();
    if (last !== undefined) transcript.add(last);
    return transcript;
  }
}
