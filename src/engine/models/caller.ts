import type { Model } from '../core/contracts';
import { hashOf } from '../core/hash';
import type { Halt } from '../core/schema/halt';
import type { Reply, Request } from '../core/schema/messages';
import type { NotScored } from '../core/schema/outcome';
import type { StopController } from '../core/stop-controller';
import { NOTHING, type Budget } from './budget';
import { connect } from './connect';
import { explainFault } from './faults';
import type { Journal } from './journal';
import { Limiter } from './limiter';
import { chargeFor, worstCase } from './prices';
import type { Fault, Network, Provider } from './provider';
import { originOf } from './schema/endpoints';
import type { Amount, JournalEntry, JournalKey } from './schema/ledger';
import type { Keys, ModelSpec } from './schema/model';

export interface CallerSetting {
  journal: Journal;
  budget: Budget;
  stopController: StopController;
  keys: Keys;
  concurrency: number;
  network: Network;
  /** Whether a saved reply to another prompt is simply asked anew, rather than halting the run. */
  replaceStale: boolean;
  /** Told why a call will be tried again, and when. */
  onRetry(message: string): void;
  /** Uniform in [0, 1), for backoff alone. */
  jitter(): number;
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
  refusal: { tries: 1, ends: 'refusal' },
  'capped-empty': { tries: 1, ends: 'empty-reply' },
  shortened: { tries: 1, ends: 'prompt-shortened' },
};

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 120_000;

/** This many episodes lost to faults, with not one reply between them, mean that none will work. */
const LOSSES_TO_HALT = 10;

export const PROMPTS_CHANGED: Halt = {
  cause: 'journal-mismatch',
  message:
    'This version of Faultline sends other prompts than the run began with. To go on with them, restart the unfinished episodes.',
};

interface PendingCall {
  model: ModelSpec;
  request: Request;
  entry: Omit<JournalEntry, 'reply'>;
  /** The faults of earlier attempts. */
  faults: Fault[];
}

/** Null when the run halted before the attempt was made. */
type Tried = { reply: Reply } | { fault: Fault } | null;

/** Makes a run's model calls: from the journal if it can, and otherwise within the cap, with retries. */
export class Caller {
  private readonly providers = new Map<ModelSpec, Promise<Provider>>();
  private readonly limiters = new Map<string, Limiter>();

  private lossesInARow = 0;
  /** A server that ignores the output cap, or a dearer host, may bill more than a worst case. */
  private dearestUsd = 0;

  constructor(private readonly setting: CallerSetting) {}

  modelFor(model: ModelSpec, episode: number): Model {
    return { ask: (step, call, request) => this.ask(model, { episode, step, call }, request) };
  }

  private async ask(model: ModelSpec, key: JournalKey, request: Request): ReturnType<Model['ask']> {
    const { journal, stopController } = this.setting;
    const requestHash = hashOf([model.id, request]);
    const saved = await journal.recall(key);
    if (saved?.requestHash === requestHash) return saved.reply;
    if (saved && !this.setting.replaceStale) stopController.request(PROMPTS_CHANGED);

    const call: PendingCall = { model, request, entry: { ...key, requestHash }, faults: [] };
    for (;;) {
      const stop = stopController.interruption();
      if (stop) return { stop };
      const tried = await this.limiterFor(model).run(
        () => this.attempt(call),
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
    { model, faults }: PendingCall,
  ): Promise<NotScored | undefined> {
    const { stopController, network, jitter } = this.setting;
    const policy = POLICY[fault.kind];
    faults.push(fault);
    const tries = faults.filter(({ kind }) => kind === fault.kind).length;
    if (tries < policy.tries) {
      const backoff = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (tries - 1));
      const asked = Math.min(LONGEST_RETRY_AFTER_MS, fault.retryAfterMs ?? 0);
      const wait = Math.max(asked, backoff * (0.5 + jitter() / 2));
      this.setting.onRetry(
        `${explainFault(fault, model)} Trying again after ${Math.ceil(wait / 1000)} s.`,
      );
      await network.clock.sleep(wait, stopController.halted);
      return undefined;
    }
    const message = explainFault(fault, model);
    if ('ends' in policy) {
      if (++this.lossesInARow === LOSSES_TO_HALT) {
        stopController.request({
          cause: 'endpoint',
          message: `${LOSSES_TO_HALT} episodes in a row got no usable reply. ${message}`,
        });
      }
      return { status: 'not-scored', cause: policy.ends, detail: message };
    }
    stopController.request({ cause: policy.halts, message });
    return undefined;
  }

  /** No call is made until its reservation, and every reply that came before it, is saved. */
  private async attempt({ model, request, entry, faults }: PendingCall): Promise<Tried> {
    const { journal, budget, stopController, network } = this.setting;
    const provider = await this.providerFor(model);
    const worst = worstCase(request, model.usdPerMillion);
    const reserved = { ...worst, usd: Math.max(worst.usd, this.dearestUsd) };
    if (!(await this.reserve(reserved))) return null;

    const began = network.clock.now();
    const attempt = await provider.complete(model, request, stopController.cancelled);
    const charge = chargeFor(attempt.bill, model);
    budget.settle(reserved, charge.amount);
    if ((charge.costUsd ?? 0) > reserved.usd) this.dearestUsd = charge.costUsd ?? 0;
    if ('fault' in attempt) {
      await journal.save();
      return attempt;
    }
    this.lossesInARow = 0;
    const { completion, bill } = attempt;
    const reply: Reply = {
      ...completion,
      model: completion.model || model.id,
      host: completion.host || new URL(model.baseUrl).host,
      usage: typeof bill === 'object' ? bill.usage : null,
      costUsd: charge.costUsd,
      ms: Math.max(0, Math.round(network.clock.now() - began)),
      retries: faults.map((fault) => explainFault(fault, model)),
    };
    journal.keep({ ...entry, reply });
    return { reply };
  }

  private async reserve(amount: Amount): Promise<boolean> {
    const { journal, budget, stopController } = this.setting;
    const passed = await budget.reserve(amount);
    if (passed) {
      const cap =
        passed === 'budgetUsd' ? `$${budget.caps[passed]}` : `${budget.caps[passed]} tokens`;
      const message = `The next call could pass the budget cap of ${cap}. Raise the cap to continue.`;
      stopController.request({ cause: 'budget', message });
      return false;
    }
    let mayCall = false;
    try {
      if (!stopController.halt) await journal.save();
      mayCall = !stopController.halt;
    } finally {
      if (!mayCall) budget.settle(amount, NOTHING);
    }
    return mayCall;
  }

  private providerFor(model: ModelSpec): Promise<Provider> {
    const { keys, network } = this.setting;
    const provider =
      this.providers.get(model) ?? connect(model, keys[originOf(model)] ?? '', network);
    this.providers.set(model, provider);
    return provider;
  }

  private limiterFor(model: ModelSpec): Limiter {
    const limiter = this.limiters.get(originOf(model)) ?? new Limiter(this.setting.concurrency);
    this.limiters.set(originOf(model), limiter);
    return limiter;
  }
}
