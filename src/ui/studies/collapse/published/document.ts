import { lab } from '../../../../workers/client';
import { drawable, type Drawable } from '../../../exports/offscreen';
import PublishedDocument from './PublishedDocument.svelte';

/** The two published surfaces, as a part of a report. */
export async function publishedDocument(): Promise<Drawable> {
  const surfaces = (['phase1', 'phase3'] as const).map(async (id) => ({
    id,
    cells: await lab.publishedCells(id),
  }));
  return drawable(PublishedDocument, { surfaces: await Promise.all(surfaces) });
}
