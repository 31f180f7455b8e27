import type { Clock } from '../core/contracts';
import type { Json } from '../core/schema/json';
import type { Request, RequestedCall, Usage } from '../core/schema/messages';
import type { ListedModel, ModelSpec } from './schema/model';

export interface Fault {
  kind:
    | 'rate-limit'
    /** A server error, a timeout or a broken body. */
    | 'transient'
    /** No answer at all. A browser cannot tell an outage from a CORS refusal. */
    | 'unreachable'
    | 'key'
    | 'billing'
    | 'not-found'
    /** The server understood the request and will not take it. */
    | 'rejected'
    /** The server says that the request does not fit the model's context window. */
    | 'window-full'
    | 'refusal'
    | 'empty'
    | 'capped-empty'
    /** The reply ran into an output cap of our own choosing, which cannot be raised further. */
    | 'capped'
    | 'shortened';
  message: string;
  retryAfterMs?: number;
}

export interface Completion {
  text: string;
  calls: RequestedCall[];
  /** What must be sent back with this turn. */
  opaque?: Json;
  capped: boolean;
  /** The server gave no reason that we know for the reply's end. */
  hasOddEnding?: true;
  model: string;
  /** The serving host, where a router names one. */
  host?: string;
}

/** What an attempt cost: nothing, as with an HTTP error; or `unknown`, as with a timeout. */
export type Bill = 'nothing' | 'unknown' | { usage: Usage; reportedUsd?: number };

export type Attempt = { bill: Bill } & ({ completion: Completion } | { fault: Fault });

/** One SDK at one endpoint. It makes exactly one attempt, and returns failures as data. */
export interface Provider {
  complete(model: ModelSpec, request: Request, signal: AbortSignal): Promise<Attempt>;
  listModels(): Promise<{ models: ListedModel[] } | { fault: Fault }>;
}

/** What the model layer needs from outside. */
export interface Network {
  fetch: typeof globalThis.fetch;
  clock: Clock;
  /** Uniform in [0, 1), for backoff alone. */
  jitter(): number;
  /** Whether `fetch` is a browser's, which may queue requests and hides why one failed. */
  isBrowser: boolean;
  /** Where a browser's calls come from, which decides what it lets them reach. */
  page?: { origin: string; userAgent: string };
  /**
   * Does the work while it holds one of the browser's connections to the origin, which all runs share.
   * Gives null if the signal fires before one is free.
   */
  withConnection?<T>(
    origin: string,
    signal: AbortSignal,
    work: () => Promise<T>,
  ): Promise<T | null>;
}

export const LIST_TIMEOUT_MS = 15_000;

/** For the SDKs, whose own timers would count the time that a call spends in a browser's queue. */
export const NO_TIMEOUT_MS = 2 ** 31 - 1;
