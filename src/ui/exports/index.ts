/** The exports that need the page to draw them. All others come from the query worker. */
import type { SequenceChoice } from '../../engine/playbook/schema/library';
import type { FileFormat } from '../../engine/studies/schema/files';
import { lab } from '../../workers/client';
import { STUDIES } from '../studies';
import type { ExportChoice } from '../studies/study';
import { pngOf, svgOf } from './figure';
import { offscreen } from './offscreen';

export type AnyFormat = FileFormat | 'svg' | 'png' | 'html';

const PAGE_WIDTH = 700;
const PRINT_STYLES = `:root { color-scheme: light } body { background: white; print-color-adjust: exact }
main { max-width: ${PAGE_WIDTH}px; margin: 2rem auto } .halves { grid-template-columns: 1fr }
.card { break-inside: avoid } @page { margin: 12mm }`;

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

async function exportReport(id: string, choice: ExportChoice): Promise<File> {
  const run = await lab.run(id);
  const screens = await STUDIES[run.study].screens();
  const drawable = await screens.document(run, choice);
  const page = document.implementation.createHTMLDocument(run.title);
  const rules = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => !(rule instanceof CSSFontFaceRule));
  const head = [
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    page.head.innerHTML,
    `<style>${rules.map((rule) => rule.cssText).join('\n')}\n${PRINT_STYLES}</style>`,
  ];
  const body = offscreen(drawable, PAGE_WIDTH, (element) => element.innerHTML);
  return new File(
    [
      `<!doctype html>\n<html lang="en"><head>${head.join('\n')}</head><body>${body}</body></html>\n`,
    ],
    `${id}.html`,
    { type: 'text/html' },
  );
}

export async function exportFile(
  id: string,
  format?: AnyFormat,
  choice: ExportChoice = {},
): Promise<File> {
  if (format === 'html') return exportReport(id, choice);
  if (format === 'svg') return exportFigure(id, choice);
  // The worker checks the choice, and refuses a sequence that is no number.
  if (format !== 'png') return lab.exportFile(id, format, choice as SequenceChoice);
  const svg = await exportFigure(id, choice);
  return new File([await pngOf(svg)], svg.name.replace(/svg$/, 'png'), { type: 'image/png' });
}
