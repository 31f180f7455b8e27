import { hashOf } from '../../engine/core/hash';
import { isActive } from '../../engine/run/schema/status';
import type { Overview } from '../../engine/studies/schema/report';
import type { Run } from '../../engine/studies/schema/run';
import { db } from '../../store/db';

/** A built script's address has a hash of all the code that it can load. The dev server's has none. */
const BUILD = import.meta.env.MODE === 'development' ? crypto.randomUUID() : import.meta.url;

/**
 * The overview of a run at rest, worked out once for each build. Episodes change only while a run is
 * active, and that always leaves a mark on the run.
 */
export async function cachedOverview(
  run: Run,
  workOut: () => Promise<Overview>,
): Promise<Overview> {
  if (isActive(run)) return workOut();
  const { shelf } = run;
  const basis = hashOf([BUILD, run]);
  const kept = await db.overviews.get(shelf);
  if (kept?.basis === basis) return kept.overview;

  const overview = await workOut();
  await db
    .transaction('rw', db.runs, db.overviews, async () => {
      if ((await db.runs.get(run.id))?.shelf === shelf)
        await db.overviews.put({ shelf, basis, overview });
    })
    // It only saves time, so a full disk must not keep the run from opening.
    .catch(() => undefined);
  return overview;
}
