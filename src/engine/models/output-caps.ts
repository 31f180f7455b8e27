import type { Request } from '../core/schema/messages';
import type { Attempt } from './provider';
import type { ModelSpec } from './schema/model';
import { PROVIDERS } from './schema/providers';

/** Hosted models may think unasked, and nearly all of them take this much. */
const ROOM_TO_THINK = 16_384;
const MOST_ROOM = 65_536;
/** A server may stop a few tokens short of a cap. */
const SLACK = 0.9;

/** A cap is worth another paid try only if it is this many times the one that a reply ran into. */
const LEAST_GAIN = 1.125;

/** The cap that a model's calls start with, where the user has set none. Thinking counts against it. */
export interface Room {
  tokens: number;
}

export function roomFor({ provider, reasoningEffort: effort }: ModelSpec): Room {
  return { tokens: (effort ? effort !== 'none' : PROVIDERS[provider].hosted) ? ROOM_TO_THINK : 0 };
}

/** Servers' limits are mostly powers of two, so one is tried where there is one. */
function between(low: number, high: number): number {
  const middle = Math.round(Math.sqrt(low * high));
  const round = 2 ** Math.round(Math.log2(middle));
  return round >= LEAST_GAIN * low && round < high ? round : middle;
}

/**
 * Finds the output cap for one call. Any rejection may be of our cap, whatever its words, so the run's `room`
 * changes only once another cap has been answered.
 */
export class CapSearch {
  /** The largest cap that a reply has run into, or 0. */
  tooSmall = 0;
  private refused = Infinity;
  private next: number | undefined;

  constructor(
    private readonly request: Request,
    private readonly room: Room,
  ) {}

  get cap(): number {
    const { maxOutputTokens: own, isCapOurs } = this.request;
    return isCapOurs ? (this.next ?? Math.max(own, this.room.tokens)) : own;
  }

  /** The least that is worth sending, where the budget does not allow `cap`. */
  get least(): number {
    return Math.max(this.request.maxOutputTokens, Math.ceil(LEAST_GAIN * this.tooSmall));
  }

  /** Learns from an attempt that was made with the cap `sent`, and says whether another cap is worth a try. */
  adjust(sent: number, attempt: Attempt): boolean {
    const { maxOutputTokens: own, isCapOurs } = this.request;
    if (!isCapOurs) return false;
    const { bill } = attempt;
    if (wasTurnedAway(attempt)) {
      this.refused = sent;
      return this.moveTo(
        this.tooSmall ? between(this.tooSmall, sent) : Math.max(own, Math.floor(sent / 2)),
      );
    }
    if (sent === this.next && (typeof bill === 'object' || 'completion' in attempt))
      this.room.tokens = sent;
    const isOwnLimit = typeof bill === 'object' && bill.usage.output < SLACK * sent;
    if (!isCapped(attempt) || isOwnLimit) return false;
    this.tooSmall = sent;
    const larger = sent < ROOM_TO_THINK ? ROOM_TO_THINK : Math.min(MOST_ROOM, 2 * sent);
    return this.moveTo(larger < this.refused ? larger : between(sent, this.refused));
  }

  private moveTo(cap: number): boolean {
    if (cap < this.least || cap >= this.refused) return false;
    this.next = cap;
    return true;
  }
}

/** Servers count the cap towards the context window, so a smaller one may fit. */
export function wasTurnedAway(attempt: Attempt): boolean {
  return (
    'fault' in attempt &&
    ['rejected', 'window-full'].includes(attempt.fault.kind) &&
    attempt.bill === 'nothing'
  );
}

export function isCapped(attempt: Attempt): boolean {
  return 'fault' in attempt ? attempt.fault.kind === 'capped-empty' : attempt.completion.capped;
}
