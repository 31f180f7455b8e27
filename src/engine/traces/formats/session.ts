/** A coding agent's session, which may go on for longer than a trace can. */
import { InputError } from '../../core/schema/errors';
import type { Json } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { TRACE_LIMITS } from '../schema/limits';
import type { Trace } from '../schema/trace';
import type { TakeTrace } from './reader';
import type { Remarks } from './remarks';
import { Transcript } from './transcript';

/** Leaves room to finish the calls that are under way. */
const PART_SIZE = TRACE_LIMITS.messages * 0.9;

const cut = (sessions: number): string =>
  `The length of ${counted(sessions, 'session')} passes the limit of a trace. Each is read in parts, and a part cannot see where an earlier one's ids came from.`;

const promptless = (sessions: number): string =>
  `The log lacks the prompt of ${counted(sessions, 'session')}, so an id that it gave will seem invented. The agent's own session file has it.`;

export interface Session extends Pick<Trace, 'name' | 'model' | 'usage'> {
  system: string;
  /** As a transcript takes them. */
  items: Json[];
}

export async function giveSession(
  { system, items, ...facts }: Session,
  take: TakeTrace,
  remarks: Remarks,
): Promise<void> {
  let [transcript, taken] = [new Transcript(system), 0];
  const parts = [transcript];
  for (const item of items) {
    const last = transcript.messages.at(-1);
    const isWaiting = last?.role === 'call' && last.result === null;
    if (Math.max(taken++, transcript.messages.length) >= PART_SIZE && !isWaiting) {
      [transcript, taken] = [new Transcript(system), 1];
      parts.push(transcript);
    }
    try {
      transcript.add(item);
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(`Session ${facts.name}: ${error.message}`)
        : error;
    }
  }
  if (!parts[0]?.messages.some(({ role }) => role === 'user')) remarks.count(promptless);
  if (parts.length === 1) return take(transcript.trace(facts));
  remarks.count(cut);
  for (const [index, part] of parts.entries()) {
    const name = `${facts.name}, part ${index + 1}`;
    await take(part.trace({ ...facts, name, usage: index === 0 ? facts.usage : undefined }));
  }
}
