import { hashOf } from '../../engine/core/hash';
import { isActive } from '../../engine/run/schema/status';
import type { AuditOverview } from '../../engine/studies/audit/schema/report';
import type { Overview } from '../../engine/studies/schema/report';
import type { Run } from '../../engine/studies/schema/run';
import { db } from '../../store/db';

/** A built script's address has a hash of all the code that it can load. The dev server's has none. */
export const BUILD = import.meta.env.MODE === 'development' ? crypto.randomUUID() : import.meta.url;

/** Worked out once for each build and `state`. None is kept of an owner that has been deleted meanwhile. */
export async function keptOverview<Kept extends Overview | AuditOverview>(
  owners: typeof db.runs | typeof db.traces,
  { id, shelf }: { id: string; shelf: string },
  state: unknown,
  workOut: () => Promise<Kept>,
): Promise<Kept> {
  const basis = hashOf([BUILD, state]);
  const kept = await db.overviews.get(shelf);
  if (kept?.basis === basis) return kept.overview as Kept;

  const overview = await workOut();
  await db
    .transaction('rw', owners, db.overviews, async () => {
      if ((await owners.get(id))?.shelf === shelf)
        await db.overviews.put({ shelf, basis, overview });
    })
    // It only saves time, so a full disk must not keep anything from opening.
    .catch(() => undefined);
  return overview;
}

/** Episodes change only while a run is active, and that always leaves a mark on the run. */
export function cachedOverview(run: Run, workOut: () => Promise<Overview>): Promise<Overview> {
  return isActive(run) ? workOut() : keptOverview(db.runs, run, run, workOut);
}
