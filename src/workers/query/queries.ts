import { sort } from 'd3';
import { InputError } from '../../engine/core/schema/errors';
import type { EpisodeEvent } from '../../engine/core/schema/events';
import { canonicalJson } from '../../engine/core/schema/json';
import { check, z } from '../../engine/core/schema/zod';
import { NOTHING } from '../../engine/models/budget';
import type { Keys } from '../../engine/models/schema/model';
import type { Playbook } from '../../engine/playbook/schema/playbook';
import type { Episode } from '../../engine/run/schema/episode';
import type { Estimate, VerificationDetail } from '../../engine/run/schema/report';
import { isActive } from '../../engine/run/schema/status';
import type { Forecast } from '../../engine/run/study';
import { studyOf } from '../../engine/studies';
import type { AuditReport } from '../../engine/studies/audit/schema/report';
import { successTarget } from '../../engine/studies/collapse/schema/spec';
import { pricedSpec } from '../../engine/studies/create';
import { materialsOf } from '../../engine/studies/materials';
import { PRESETS } from '../../engine/studies/presets';
import type { EpisodeSummary } from '../../engine/studies/schema/episode';
import type { Item } from '../../engine/studies/schema/files';
import type { Overview, Report } from '../../engine/studies/schema/report';
import type { Run } from '../../engine/studies/schema/run';
import type { Preset } from '../../engine/studies/schema/spec';
import type { TraceSummary } from '../../engine/traces/schema/episode';
import { allItems } from '../../store/items';
import { library } from '../../store/library';
import { allPlaybooks, getPlaybook, hasPlaybook } from '../../store/playbooks';
import { allRuns, episodeStoreOf, getRun, readRun } from '../../store/runs';
import { allTraceSets, episodesIn, getTraceSet, hasTraceSet } from '../../store/traces';
import { network } from '../environment';
import { withConfirmations } from './confirmations';
import { cachedOverview } from './overview-cache';
import { summariesOf } from './summaries';

const MISMATCHES_SHOWN = 20;

export async function presets(): Promise<Preset[]> {
  return PRESETS;
}

/** Runs about traces come last, so that making one moves nothing that a script finds by its place. */
export async function list(): Promise<Item[]> {
  const stored = await allRuns();
  const runsWhere = (isAboutTraces: boolean): Item[] =>
    stored
      .filter(({ study }) => ['review', 'drafting'].includes(study) === isAboutTraces)
      .map(({ id }) => ({ id, kind: 'run' }));
  const playbooks = (await allPlaybooks()).map(({ id }): Item => ({ id, kind: 'playbook' }));
  const traces = (await allTraceSets()).map(({ id }): Item => ({ id, kind: 'traces' }));
  return [...runsWhere(false), ...playbooks, ...traces, ...(await allItems()), ...runsWhere(true)];
}

export async function episodes(id: string): Promise<EpisodeSummary[]> {
  return readRun(id, summariesOf);
}

/** Fields that an episode's summary, or its task, must have. Where either side is a list, one member is enough. */
export type EpisodeFilter = Record<
  string,
  string | (string | number)[] | number | boolean | undefined
>;

export interface EpisodeListing {
  /** Text that the task's title must hold. */
  search?: string;
  failuresFirst?: boolean;
}

/** One page of episodes, so that the page's thread never handles thousands. */
export async function episodePage(
  id: string,
  filter: EpisodeFilter,
  offset: number,
  size: number,
  { search = '', failuresFirst = false }: EpisodeListing = {},
): Promise<{ total: number; rows: EpisodeSummary[] }> {
  const wanted = Object.entries(filter).filter(([, value]) => value !== undefined);
  const found = (await episodes(id)).filter(({ task }) =>
    ('title' in task ? task.title : '').toLowerCase().includes(search.trim().toLowerCase()),
  );
  const matches = found.filter((summary) =>
    wanted.every(([name, value]) => {
      const held = [Reflect.get(name in summary ? summary : summary.task, name)].flat();
      return [value].flat().some((member) => held.includes(member));
    }),
  );
  const listed = sort(matches, ({ outcome }) => failuresFirst && outcome?.status !== 'failure');
  return { total: listed.length, rows: listed.slice(offset, offset + size) };
}

export async function episode(id: string, number: number): Promise<Episode<EpisodeSummary>> {
  const store = episodeStoreOf(await getRun(id));
  const stored = Number.isInteger(number) ? await store.episode(number) : undefined;
  if (!stored) throw new InputError(`episode: This run has no episode ${canonicalJson(number)}.`);
  return { summary: stored.summary, events: stored.events };
}

export async function episodesOfAny(id: string): Promise<EpisodeSummary[] | TraceSummary[]> {
  if (!(await hasTraceSet(id))) return episodes(id);
  const summaries: TraceSummary[] = [];
  for await (const { summary } of episodesIn(await getTraceSet(id))) summaries.push(summary);
  return summaries;
}

export async function eventsOfAny(id: string, number: number): Promise<EpisodeEvent[]> {
  const found = (await hasTraceSet(id))
    ? (await import('./audit')).traceEpisode(await getTraceSet(id), number)
    : episode(id, number);
  return (await found).events;
}

const reportOptions = z.object({ target: successTarget.optional() });

export async function overview(id: string, options: object = {}): Promise<Overview> {
  const stored = await withConfirmations(await getRun(id));
  const { target } = check(reportOptions, options);
  const workOut = async (): Promise<Overview> => {
    const [study, summaries] = await Promise.all([studyOf(stored), summariesOf(stored)]);
    return study.overview(stored, summaries, { target });
  };
  const result = await (target === undefined ? cachedOverview(stored, workOut) : workOut());
  // The screen asks for episodes next, and they can be read while it draws.
  if (!isActive(stored)) summariesOf(stored).catch(() => undefined);
  return result;
}

export async function report(id: string, options: object = {}): Promise<Report> {
  return readRun(id, async (run) => {
    const [study, summaries] = await Promise.all([studyOf(run), summariesOf(run)]);
    return study.report(await withConfirmations(run), summaries, check(reportOptions, options));
  });
}

export async function reportOfAny(
  id: string,
  options?: object,
): Promise<Report | Playbook | AuditReport> {
  if (await hasTraceSet(id)) return (await import('./audit')).auditReport(id, options);
  return (await hasPlaybook(id)) ? getPlaybook(id) : report(id, options);
}

export function estimate(input: unknown): Promise<Estimate> {
  return estimateChild(input);
}

/** For a run that takes over the materials of its `parent`, if it has one. */
export async function estimateChild(input: unknown, parent?: string): Promise<Estimate> {
  const spec = await pricedSpec(input);
  const materials = await materialsOf(spec, library, parent ? await getRun(parent) : {});
  return (await studyOf(spec)).forecast(spec, materials).estimate([], NOTHING);
}

export async function checkWindows(input: unknown, keys: Keys): Promise<string[]> {
  const spec = await pricedSpec(input);
  const forecast = (await studyOf(spec)).forecast(spec, await materialsOf(spec, library));
  return (await import('../../engine/run/window-check')).windowWarnings(
    spec,
    forecast,
    keys,
    network,
  );
}

const forecasts = new Map<string, Forecast>();

/** The estimate for a stored run, refined by what it has played. */
export async function projection(id: string): Promise<Estimate | null> {
  const { spec, shelf, ledger, ...materials } = await getRun(id);
  if (!spec) return null;
  // A review may go on with other prices or more writes.
  const state = JSON.stringify([shelf, spec, materials.planned]);
  const forecast = forecasts.get(state) ?? (await studyOf(spec)).forecast(spec, materials);
  forecasts.set(state, forecast);
  return forecast.estimate(await episodes(id), ledger.spent);
}

export function verify(id: string): Promise<VerificationDetail> {
  return readRun(id, verifyRun);
}

async function verifyRun(stored: Run): Promise<VerificationDetail> {
  const result: VerificationDetail = { episodes: 0, mismatches: 0, skipped: 0, first: [] };
  const study = await studyOf(stored);
  for await (const played of episodeStoreOf(stored).episodes()) {
    const verdict = study.verify(played, stored);
    result[verdict === 'skipped' ? 'skipped' : 'episodes']++;
    if (typeof verdict === 'object' && ++result.mismatches <= MISMATCHES_SHOWN)
      result.first.push(verdict);
  }
  return result;
}
