import type { Confirmation, Report } from '../../engine/schema/analysis';
import type { Episode, EpisodeSummary } from '../../engine/schema/episode';
import type { Item } from '../../engine/schema/files';
import { canonicalJson } from '../../engine/schema/json';
import type { Estimate, Overview, VerificationDetail } from '../../engine/schema/report';
import type { RunOverview } from '../../engine/schema/run';
import { successTarget, type Preset } from '../../engine/schema/spec';
import { check, InputError, z } from '../../engine/schema/zod';
import { pricedSpec } from '../../engine/studies/collapse/create';
import { estimateRun } from '../../engine/studies/collapse/estimate';
import { forecastCells, type CellForecast } from '../../engine/studies/collapse/forecast';
import { overviewOf } from '../../engine/studies/collapse/overview';
import { PRESETS } from '../../engine/studies/collapse/presets';
import { reportOf } from '../../engine/studies/collapse/analysis';
import { canVerify, verifyEpisode } from '../../engine/studies/collapse/verify';
import { db } from '../../store/db';
import { allRuns, getRun, shelfOf, withProgress } from '../../store/runs';
import { titleOfSpec } from '../../store/staging';

const MISMATCHES_SHOWN = 20;

export async function presets(): Promise<Preset[]> {
  return PRESETS;
}

export async function savedSpecs(): Promise<Preset[]> {
  return (await db.specs.toArray()).map(({ id, spec }) => ({ id, title: titleOfSpec(spec), spec }));
}

export async function list(): Promise<Item[]> {
  const runs = (await allRuns()).map(({ id }): Item => ({ id, kind: 'run' }));
  return [...runs, ...(await savedSpecs()).map(({ id }): Item => ({ id, kind: 'spec' }))];
}

export async function runs(): Promise<RunOverview[]> {
  return Promise.all((await allRuns()).map(withProgress));
}

export async function run(id: string): Promise<RunOverview> {
  return withProgress(await getRun(id));
}

export async function episodes(id: string): Promise<EpisodeSummary[]> {
  return shelfOf(await getRun(id)).summaries();
}

export interface EpisodeFilter {
  arm: number;
  cell?: { sc: number; dd: number };
}

/** One page of an arm's episodes, so that the page's thread never handles thousands. */
export async function episodePage(
  id: string,
  { arm, cell }: EpisodeFilter,
  offset: number,
  size: number,
): Promise<{ total: number; rows: EpisodeSummary[] }> {
  const matches = (await episodes(id)).filter(
    (summary) =>
      summary.arm === arm &&
      (!cell || (summary.task.sc === cell.sc && summary.task.dd === cell.dd)),
  );
  return { total: matches.length, rows: matches.slice(offset, offset + size) };
}

export async function episode(id: string, number: number): Promise<Episode> {
  const shelf = shelfOf(await getRun(id));
  const stored = Number.isInteger(number) ? await shelf.episode(number) : undefined;
  if (!stored) throw new InputError(`episode: This run has no episode ${canonicalJson(number)}.`);
  return { summary: stored.summary, events: stored.events };
}

const reportOptions = z.object({ target: successTarget.optional() });

export async function overview(id: string, options: object = {}): Promise<Overview> {
  const stored = await getRun(id);
  return overviewOf(
    stored,
    await shelfOf(stored).summaries(),
    check(reportOptions, options).target,
  );
}

export async function report(id: string, options: object = {}): Promise<Report> {
  const stored = await getRun(id);
  return reportOf(stored, await shelfOf(stored).summaries(), check(reportOptions, options).target);
}

export async function estimate(input: unknown): Promise<Estimate> {
  const spec = await pricedSpec(input);
  return estimateRun(spec, forecastCells(spec));
}

const forecasts = new Map<string, CellForecast[]>();

/** The estimate for a stored run, refined by what it has played. */
export async function projection(id: string): Promise<Estimate | null> {
  const stored = await getRun(id);
  if (!stored.spec) return null;
  const cells = forecasts.get(stored.shelf) ?? forecastCells(stored.spec);
  forecasts.set(stored.shelf, cells);
  return estimateRun(stored.spec, cells, await shelfOf(stored).summaries(), stored.ledger.spent);
}

export async function verify(id: string): Promise<VerificationDetail> {
  const result: VerificationDetail = { episodes: 0, mismatches: 0, skipped: 0, first: [] };
  for await (const stored of shelfOf(await getRun(id)).episodes()) {
    if (!canVerify(stored)) {
      result.skipped++;
      continue;
    }
    result.episodes++;
    const mismatch = verifyEpisode(stored);
    if (mismatch && ++result.mismatches <= MISMATCHES_SHOWN) result.first.push(mismatch);
  }
  return result;
}

/** Every confirmation of a run's operating points, so that a failed one cannot be passed over. */
export async function confirmations(id: string): Promise<Confirmation[]> {
  const found: Confirmation[] = [];
  for (const { id: child, confirms } of await allRuns()) {
    if (confirms?.run !== id) continue;
    found.push({
      id: child,
      arm: confirms.arm,
      finding: (await overview(child)).confirmation?.finding ?? '',
    });
  }
  return found;
}
