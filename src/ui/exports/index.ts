/** The exports that need the page to draw them. All others come from the query worker. */
import type { SequenceChoice } from '../../engine/playbook/schema/library';
import type { FileFormat } from '../../engine/studies/schema/files';
import { lab } from '../../workers/client';
import { STUDIES } from '../studies';
import type { ExportChoice } from '../studies/study';
import { pngOf, svgOf } from './figure';
import { offscreen, PAGE_WIDTH } from './offscreen';

export type AnyFormat = FileFormat | 'svg' | 'png' | 'html';

async function exportFigure(id: string, choice: ExportChoice): Promise<File> {
  const run = await lab.run(id);
  const screens = await STUDIES[run.study].screens();
  const { drawable, heading, name } = await screens.figure(run, choice);
  const svg = offscreen(drawable, PAGE_WIDTH, (element) =>
    svgOf(
      element.querySelector('svg') as SVGSVGElement,
      heading,
      element.querySelector('figcaption')?.textContent ?? '',
    ),
  );
  return new File([svg], `${id}-${name}.svg`, { type: 'image/svg+xml' });
}

export async function exportFile(
  id: string,
  format?: AnyFormat,
  choice: ExportChoice = {},
): Promise<File> {
  if (format === 'html') return (await import('./report')).exportReport(id, choice);
  if (format === 'svg') return exportFigure(id, choice);
  // The worker checks the choice, and refuses a sequence that is no number.
  if (format !== 'png') return lab.exportFile(id, format, choice as SequenceChoice);
  const svg = await exportFigure(id, choice);
  return new File([await pngOf(svg)], svg.name.replace(/svg$/, 'png'), { type: 'image/png' });
}
