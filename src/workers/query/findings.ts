/** The replay of a whole set through the gate, which is the slow part of an audit. It is done once, and kept. */
import { hashOf } from '../../engine/core/hash';
import { InputError } from '../../engine/core/schema/errors';
import { sorted } from '../../engine/core/schema/json';
import type { RulesFile } from '../../engine/gate/schema/rules';
import { examine } from '../../engine/studies/audit/diagnosis';
import type { ExaminedTrace } from '../../engine/studies/audit/schema/findings';
import { AUDIT_STOPPED } from '../../engine/studies/audit/schema/report';
import type { AuditSetting } from '../../engine/studies/audit/trace';
import { writingTools, type TraceSet } from '../../engine/traces/schema/trace';
import { keepFindings, keptFindings } from '../../store/findings';
import { tracesIn } from '../../store/traces';
import { latest } from './latest';
import { BUILD } from './overview-cache';

export type OnProgress = (share: number) => void;

/** Other screens' queries get their turn this often. */
const TURN_MS = 50;

/** Two, so that a comparison does not read each set in turn for ever. */
const recent = latest<ExaminedTrace[]>(2);
/** Who waits for a replay, by what it is of. */
const watchers = new Set<{ state: string; onProgress: OnProgress }>();
const underWay = new Set<{ id: string; isStopped: boolean }>();

export async function settingOf(set: TraceSet, rules: RulesFile | null): Promise<AuditSetting> {
  const writing = writingTools(set);
  if (!rules) return { writing };
  const { ruleSetOf } = await import('../../engine/gate/rules');
  return { writing, rules: { set: ruleSetOf(rules), now: () => new Date() } };
}

async function replayAll(
  set: TraceSet,
  rules: RulesFile | null,
  state: string,
): Promise<ExaminedTrace[]> {
  const work = { id: set.id, isStopped: false };
  const traces: ExaminedTrace[] = [];
  underWay.add(work);
  try {
    const setting = await settingOf(set, rules);
    let turnBegan = performance.now();
    for await (const trace of tracesIn(set)) {
      traces.push(examine(trace, traces.length, setting));
      if (performance.now() - turnBegan < TURN_MS) continue;
      for (const watcher of watchers)
        if (watcher.state === state) watcher.onProgress(traces.length / set.size);
      await new Promise((resolve) => setTimeout(resolve));
      if (work.isStopped) throw new InputError(AUDIT_STOPPED);
      turnBegan = performance.now();
    }
  } finally {
    underWay.delete(work);
  }
  return traces;
}

/** The same for as long as the findings are. Rules that go by the clock are replayed each day. */
export function stateOf(set: TraceSet, rules: RulesFile | null): string {
  const today = rules && !rules.now && new Date().toDateString();
  return hashOf([BUILD, set.shelf, sorted(writingTools(set)), rules, today]);
}

export async function findingsOf(
  set: TraceSet,
  rules: RulesFile | null,
  onProgress: OnProgress = () => {},
): Promise<{ state: string; traces: ExaminedTrace[] }> {
  const state = stateOf(set, rules);
  const watcher = { state, onProgress };
  watchers.add(watcher);
  const traces = recent(state, async () => {
    const kept = await keptFindings(set, state);
    if (kept) return kept;
    const found = await replayAll(set, rules, state);
    // It only saves time, so a full disk must not keep the set from opening.
    await keepFindings(set, state, found).catch(() => undefined);
    return found;
  });
  return { state, traces: await traces.finally(() => watchers.delete(watcher)) };
}

export async function stopAudit(id: string): Promise<void> {
  for (const work of underWay) if (work.id === id) work.isStopped = true;
}
