/** Starting and stopping runs, from any tab. */
import type { Ask, PersonsAnswer } from '../../engine/core/schema/asks';
import { InputError } from '../../engine/core/schema/errors';
import type { Halt } from '../../engine/core/schema/halt';
import type { CapChanges } from '../../engine/models/schema/ledger';
import type { BranchInput, Resumption } from '../../engine/run/schema/run';
import { isActive } from '../../engine/run/schema/status';
import type { ConfirmInput } from '../../engine/studies/collapse/schema/confirmation';
import type { AnyRun, RunOverview } from '../../engine/studies/schema/run';
import type { Spec } from '../../engine/studies/schema/spec';
import { channel, nextChange, notifyEverywhere } from './changes';
import { keysFor, type KeyOptions } from './keyring';
import { queryWorker } from './spawn';
import { persist } from './storage';
import { exclusively, isStuck, launch, withLiveStatus } from './supervisor';

const PAUSED: Halt = { cause: 'user', message: 'Paused on request.' };
const CANCELLED: Halt = { cause: 'cancelled', message: 'Cancelled on request.' };
const RECHECK_MS = 200;
/** Long enough for a runner that waits on a full disk to notice that there is room. */
const UNSTICK_MS = 3000;

export type ResumeOptions = KeyOptions & CapChanges & Pick<Resumption, 'restartUnfinished'>;

export interface Ending {
  status: 'done' | 'paused' | 'cancelled';
  reason?: string;
  cause?: Halt['cause'];
}

export async function run(id: string): Promise<RunOverview> {
  return withLiveStatus(await queryWorker.listing.run(id));
}

async function begin(draft: AnyRun & { spec: Spec }, options: KeyOptions): Promise<string> {
  const keys = await keysFor(draft.spec, [], options);
  await queryWorker.runs.add(draft);
  // Where this is refused, the screens remind the user to export.
  void persist().then(() => notifyEverywhere());
  try {
    await launch(draft.id, keys, {});
  } catch (error) {
    // The caller never learns its id, and a supervisor would go on to play it unasked.
    await remove(draft.id).catch(() => undefined);
    throw error;
  }
  return draft.id;
}

export async function start(spec: unknown, options: KeyOptions = {}): Promise<string> {
  return begin(await queryWorker.runs.draft(spec), options);
}

export async function branch(id: string, options: BranchInput & KeyOptions): Promise<string> {
  const { apiKey, apiKeys, ...where } = { ...options };
  return begin(await queryWorker.runs.draftBranch(id, where), { apiKey, apiKeys });
}

/** Starts a run that tests an arm's operating point on fresh seeds. */
export async function confirm(
  id: string,
  options: ConfirmInput & KeyOptions = {},
): Promise<string> {
  const { apiKey, apiKeys, ...what } = options;
  return begin(await queryWorker.runs.draftConfirmation(id, what), { apiKey, apiKeys });
}

export async function wait(id: string): Promise<Ending> {
  for (;;) {
    const changed = nextChange(id, 1000);
    const { status, halt } = await run(id);
    if (status !== 'running' && status !== 'pausing') {
      return halt ? { status, reason: halt.message, cause: halt.cause } : { status };
    }
    await changed;
  }
}

/** Repeats the request, because a runner that is only just starting may not hear it. */
async function stop(
  id: string,
  halt: Halt,
  isHeeded: (run: RunOverview) => boolean,
): Promise<void> {
  // It goes out before the query worker is asked anything, since the query worker may be busy.
  channel.send({ type: 'stop', run: id, halt });
  while (!isHeeded(await run(id))) {
    channel.send({ type: 'stop', run: id, halt });
    await queryWorker.runs.haltIdle(id, halt);
    await new Promise((resolve) => setTimeout(resolve, RECHECK_MS / 4));
  }
  notifyEverywhere(id);
}

/** Resolves once no new call will start. Calls in flight finish first, which `wait` waits for. */
export function pause(id: string): Promise<void> {
  return stop(id, PAUSED, ({ status }) => status !== 'running');
}

export function cancel(id: string): Promise<void> {
  return stop(id, CANCELLED, ({ status }) => status === 'cancelled' || status === 'done');
}

export async function remove(id: string): Promise<void> {
  for (const review of await queryWorker.runs.reviewsLostWith(id)) await remove(review);
  const interrupt = (): void =>
    channel.send({ type: 'stop', run: id, halt: CANCELLED, discard: true });
  const repeating = setInterval(interrupt, RECHECK_MS);
  interrupt();
  await queryWorker.runs.remove(id).finally(() => clearInterval(repeating));
  notifyEverywhere();
}

async function goOn(id: string, options: ResumeOptions, resumption: Resumption): Promise<void> {
  const deadline = Date.now() + UNSTICK_MS;
  while (isStuck(id) && Date.now() < deadline) await nextChange(id, RECHECK_MS);
  if (isStuck(id))
    throw new InputError('The disk is still full. Free some storage or delete old runs first.');
  if ((await run(id)).status === 'pausing') await wait(id);

  await exclusively(id, async () => {
    const { budgetUsd, budgetTokens } = options;
    const spec = await queryWorker.runs.prepareResume(id, { budgetUsd, budgetTokens });
    const current = await run(id);
    const keys = await keysFor(spec, current.keyedOrigins, options);
    // If its runner is gone, the supervisor takes over with the keys that were just given.
    if (isActive(current)) channel.send({ type: 'caps-changed', run: id });
    else await launch(id, keys, resumption);
  });
}

export function resume(id: string, options: ResumeOptions = {}): Promise<void> {
  return goOn(id, options, { restartUnfinished: options.restartUnfinished });
}

/** Answers an ask, which may be given by its id. The run goes on once none is left. */
export async function answer(
  id: string,
  ask: string | Pick<Ask, 'id'>,
  decision: PersonsAnswer | PersonsAnswer['decision'],
  options: KeyOptions = {},
): Promise<void> {
  const { spec, keyedOrigins } = await run(id);
  // A missing key must be found out before the answer is used up.
  if (spec) await keysFor(spec, keyedOrigins, options);
  await queryWorker.verdicts.recordAnswer(id, typeof ask === 'string' ? ask : ask?.id, decision);
  if ((await queryWorker.verdicts.pending(id)).length === 0) await resume(id, options);
  else notifyEverywhere(id);
}

/** Plays again the episodes that a fault left unscored, or just those named, from their saved replies. */
export async function retry(
  id: string,
  options: ResumeOptions & { episodes?: number[] } = {},
): Promise<void> {
  if (isActive(await run(id))) {
    await pause(id);
    await wait(id);
  }
  await goOn(id, options, {
    retry: options.episodes ?? 'all',
    restartUnfinished: options.restartUnfinished,
  });
}
