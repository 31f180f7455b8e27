import type { Request } from '../core/schema/messages';
import type { Attempt } from './provider';
import type { ModelSpec } from './schema/model';
import { PROVIDERS } from './schema/providers';

/** Hosted models may think unasked, and nearly all of them take this much. */
const ROOM_TO_THINK = 16_384;
const MOST_ROOM = 65_536;
/** A server may stop a few tokens short of a cap. */
const SLACK = 0.9;

/**
 * The output cap for one model, where the user has set none. Thinking counts against it, so it starts with
 * room for that, and grows for the rest of the run whenever a reply runs into it.
 */
export class OutputCaps {
  private room: number;
  /** The least cap that the server has refused. */
  private refused = Infinity;
  private accepted = 0;

  constructor({ provider, reasoningEffort: effort }: ModelSpec) {
    this.room = (effort ? effort !== 'none' : PROVIDERS[provider].hosted) ? ROOM_TO_THINK : 0;
  }

  capFor({ maxOutputTokens, isCapOurs }: Request): number {
    return isCapOurs ? Math.max(maxOutputTokens, this.room) : maxOutputTokens;
  }

  /** Learns from an attempt that was made with the cap `sent`, and says whether another cap is worth a try. */
  adjust(request: Request, sent: number, attempt: Attempt): boolean {
    if (!request.isCapOurs) return false;
    if ('fault' in attempt && attempt.fault.kind === 'rejected') {
      // Servers name the cap that they refuse: "max_tokens is too large: 16384".
      if (
        sent <= Math.max(this.accepted, request.maxOutputTokens) ||
        !attempt.fault.message.includes(String(sent))
      )
        return false;
      this.refused = Math.min(this.refused, sent);
      this.room = this.accepted;
      return true;
    }
    if (typeof attempt.bill === 'object' || 'completion' in attempt)
      this.accepted = Math.max(this.accepted, sent);
    const larger = sent < ROOM_TO_THINK ? ROOM_TO_THINK : Math.min(MOST_ROOM, 2 * sent);
    const isOwnLimit = typeof attempt.bill === 'object' && attempt.bill.usage.output < SLACK * sent;
    if (!isCapped(attempt) || isOwnLimit || larger <= sent || larger >= this.refused) return false;
    this.room = Math.max(this.room, larger);
    return true;
  }
}

export function isCapped(attempt: Attempt): boolean {
  return 'fault' in attempt ? attempt.fault.kind === 'capped-empty' : attempt.completion.capped;
}
