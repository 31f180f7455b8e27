import type { Model } from '../core/contracts';
import { hashOf } from '../core/hash';
import { entryOf } from '../core/maps';
import type { Halt } from '../core/schema/halt';
import { singleOf, type Reply, type Request } from '../core/schema/messages';
import type { NotScored } from '../core/schema/outcome';
import { counted } from '../core/schema/words';
import type { StopController } from '../core/stop-controller';
import { haltAtCap, NOTHING, type Budget, type Reservation } from './budget';
import { connect } from './connect';
import { explainFault } from './faults';
import { FirstCalls } from './first-calls';
import type { Journal } from './journal';
import { CapSearch, isCapped, roomFor, wasTurnedAway, type Room } from './output-caps';
import { chargeFor, worstCase } from './prices';
import type { Fault, Network, Provider } from './provider';
import { originOf } from './schema/endpoints';
import type { JournalEntry, JournalKey } from './schema/ledger';
import type { Keys, ModelSpec } from './schema/model';
import { trafficFor, type Traffic } from './traffic';

export interface CallerSetting {
  journal: Journal;
  budget: Budget;
  stopController: StopController;
  keys: Keys;
  concurrency: number;
  network: Network;
  /** Whether a saved reply to another prompt is simply asked anew, rather than halting the run. */
  replaceStale: boolean;
  /** Whether no episode that a model played in this run had been scored when it went on. */
  isUntried: boolean;
  isScored: (episode: number) => boolean;
  /** Told why a call will be tried again, and when. */
  onRetry(message: string): void;
}

/** How often each kind of fault is tried, and whether it then stops the run or only the episode. */
const POLICY: Record<
  Fault['kind'],
  { tries: number } & ({ halts: Halt['cause'] } | { ends: NotScored['cause'] })
> = {
  'rate-limit': { tries: 10, ends: 'provider-error' },
  transient: { tries: 5, ends: 'provider-error' },
  empty: { tries: 3, ends: 'empty-reply' },
  unreachable: { tries: 5, halts: 'endpoint' },
  'not-found': { tries: 1, halts: 'endpoint' },
  key: { tries: 1, halts: 'key' },
  billing: { tries: 1, halts: 'billing' },
  rejected: { tries: 1, ends: 'provider-error' },
  'window-full': { tries: 1, ends: 'context-window' },
  refusal: { tries: 1, ends: 'refusal' },
  'capped-empty': { tries: 1, ends: 'empty-reply' },
  capped: { tries: 1, ends: 'output-cap' },
  shortened: { tries: 1, ends: 'prompt-shortened' },
};

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 120_000;

/** The step by which our output cap comes down to fit the budget. */
const SHRINK = 0.9;

/** This many episodes lost to faults, with not one reply between them, mean that none will work. */
const LOSSES_TO_HALT = 10;

export const PROMPTS_CHANGED: Halt = {
  cause: 'journal-mismatch',
  message:
    'This version of Faultline sends other prompts than the run began with. To go on with them, restart the unfinished episodes.',
};

const cappedAt = (cap: number): Fault => ({
  kind: 'capped',
  message: `The reply was cut short under an output cap of ${counted(cap, 'token')}.`,
});

interface PendingCall {
  model: ModelSpec;
  request: Request;
  entry: Omit<JournalEntry, 'reply'>;
  search: CapSearch;
  /** The faults of earlier attempts. */
  faults: Fault[];
  /** What went wrong with each, in words. */
  retries: string[];
}

/** Null when there is nothing to act on: the run halted before the attempt, or it is to be made with another cap. */
type Tried = { reply: Reply } | { fault: Fault } | null;

/** Makes a run's model calls: from the journal if it can, and otherwise within the cap, with retries. */
export class Caller {
  private readonly providers = new Map<ModelSpec, Promise<Provider>>();
  private readonly rooms = new Map<ModelSpec, Room>();
  private readonly origins = new Map<string, Traffic>();
  private lossesInARow = 0;
  private readonly firstCalls: FirstCalls;

  constructor(private readonly setting: CallerSetting) {
    this.firstCalls = new FirstCalls(setting.isUntried, setting.isScored);
  }

  /** For the end of a run that was too short to be paused on the way. */
  get rejection(): Halt | undefined {
    return this.firstCalls.halt(1);
  }

  modelFor(model: ModelSpec, episode: number): Model {
    return { ask: (step, call, request) => this.ask(model, { episode, step, call }, request) };
  }

  private async ask(model: ModelSpec, key: JournalKey, request: Request): ReturnType<Model['ask']> {
    const { journal, stopController } = this.setting;
    const requestHash = hashOf([model.id, request.chat ? request : singleOf(request)]);
    const saved = journal.recall(key);
    if (saved?.requestHash === requestHash) return saved.reply;
    if (saved && !this.setting.replaceStale) stopController.request(PROMPTS_CHANGED);

    const call: PendingCall = {
      model,
      request,
      entry: { ...key, requestHash },
      search: new CapSearch(request, entryOf(this.rooms, model, roomFor(model))),
      faults: [],
      retries: [],
    };
    for (;;) {
      const stop = stopController.interruption();
      if (stop) return { stop };
      const { limiter, inTurn } = this.trafficTo(model);
      const tried = await limiter.run(
        () => inTurn(stopController.halted, () => this.attempt(call)),
        (result) => result !== null && 'fault' in result && result.fault.kind === 'rate-limit',
      );
      if (tried === null) continue;
      if ('reply' in tried) return tried.reply;
      const ending = await this.endure(tried.fault, call);
      if (ending) return { stop: ending };
    }
  }

  /** Backs off for another try, halts the run, or gives the episode's ending. */
  private async endure(
    fault: Fault,
    { model, request, faults, retries }: PendingCall,
  ): Promise<NotScored | undefined> {
    const { stopController, network } = this.setting;
    const policy = POLICY[fault.kind];
    faults.push(fault);
    retries.push(explainFault(fault, model, network));
    const tries = faults.filter(({ kind }) => kind === fault.kind).length;
    if (tries < policy.tries) {
      const backoff = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (tries - 1));
      const asked = Math.min(LONGEST_RETRY_AFTER_MS, fault.retryAfterMs ?? 0);
      const wait = Math.max(asked, backoff * (0.5 + network.jitter() / 2));
      this.setting.onRetry(
        `${explainFault(fault, model, network)} Trying again after ${Math.ceil(wait / 1000)} s.`,
      );
      await network.clock.sleep(wait, stopController.halted);
      return undefined;
    }
    const message = explainFault(fault, model, network);
    if ('ends' in policy) {
      if (fault.kind === 'rejected') this.firstCalls.noteRejection(model, message);
      const rejection = this.firstCalls.halt();
      if (rejection) stopController.request(rejection);
      // A task that is too large says nothing about the smaller ones that follow.
      if (fault.kind !== 'window-full' && ++this.lossesInARow === LOSSES_TO_HALT) {
        stopController.request({
          cause: 'endpoint',
          message: `${LOSSES_TO_HALT} episodes in a row got no usable reply. ${message}`,
        });
      }
      const mayBeOverflow =
        request.chat &&
        request.messages.length > 1 &&
        ['rejected', 'window-full', 'shortened'].includes(fault.kind);
      return {
        status: 'not-scored',
        cause: policy.ends,
        detail: message,
        ...(mayBeOverflow && { mayBeOverflow }),
      };
    }
    stopController.request({ cause: policy.halts, message });
    return undefined;
  }

  /** No call is made until its reservation, and every reply that came before it, is saved. */
  private async attempt(call: PendingCall): Promise<Tried> {
    const { model, request, entry, search, retries } = call;
    const { journal, budget, stopController, network } = this.setting;
    const provider = await this.providerFor(model);
    const reserved = await this.reserve(call);
    if (!reserved) return null;
    const { sent, reservation } = reserved;

    const began = network.clock.now();
    const attempt = await provider.complete(model, sent, stopController.cancelled);
    const charge = chargeFor(attempt.bill, model);
    budget.settle(reservation, charge.amount);
    const isCapAtFault = request.isCapOurs && isCapped(attempt);
    const hasNewCap = search.adjust(sent.maxOutputTokens, attempt);
    if ('fault' in attempt || isCapAtFault) {
      await journal.save();
      const fault =
        !isCapAtFault && 'fault' in attempt ? attempt.fault : cappedAt(sent.maxOutputTokens);
      if (!hasNewCap)
        return {
          fault: search.tooSmall && wasTurnedAway(attempt) ? cappedAt(search.tooSmall) : fault,
        };
      retries.push(fault.message);
      return null;
    }
    this.lossesInARow = 0;
    this.firstCalls.noteReply(model, entry.episode);
    const {
      completion: { calls, opaque, hasOddEnding, ...completion },
      bill,
    } = attempt;
    const reply: Reply = {
      ...completion,
      ...(calls[0] && { calls, toolCall: { name: calls[0].name, arguments: calls[0].arguments } }),
      ...(request.chat && opaque !== undefined && { opaque }),
      ...(sent.maxOutputTokens !== request.maxOutputTokens && { outputCap: sent.maxOutputTokens }),
      model: completion.model || model.id,
      host: completion.host || new URL(model.baseUrl).host,
      usage: typeof bill === 'object' ? bill.usage : null,
      costUsd: charge.costUsd,
      ms: Math.max(0, Math.round(network.clock.now() - began)),
      retries,
    };
    journal.keep({ ...entry, reply });
    return { reply };
  }

  /** A cap of our own shrinks to what the budget allows. */
  private async reserve(
    call: PendingCall,
    maxOutputTokens = call.search.cap,
  ): Promise<{ sent: Request; reservation: Reservation } | null> {
    const { journal, budget, stopController } = this.setting;
    const sent = { ...call.request, maxOutputTokens };
    const reservation = await budget.reserve(worstCase(sent, call.model));
    if (typeof reservation === 'string') {
      const { least } = call.search;
      if (maxOutputTokens > least)
        return this.reserve(call, Math.max(least, Math.floor(SHRINK * maxOutputTokens)));
      stopController.request(haltAtCap(reservation, budget));
      return null;
    }
    let mayCall = false;
    try {
      if (!stopController.halt) await journal.save();
      mayCall = !stopController.halt;
    } finally {
      if (!mayCall) budget.settle(reservation, NOTHING);
    }
    return mayCall ? { sent, reservation } : null;
  }

  private providerFor(model: ModelSpec): Promise<Provider> {
    const { keys, network } = this.setting;
    const provider =
      this.providers.get(model) ??
      connect(model, keys[originOf(model)] ?? '', network, this.trafficTo(model).timeouts);
    this.providers.set(model, provider);
    return provider;
  }

  private trafficTo(model: ModelSpec): Traffic {
    const { network, concurrency } = this.setting;
    const origin = originOf(model);
    const traffic = this.origins.get(origin) ?? trafficFor(model, concurrency, network);
    this.origins.set(origin, traffic);
    return traffic;
  }
}
