/** The exports that need the page to draw them. All others come from the desk worker. */
import type { ExportFormat } from '../../engine/schema/files';
import { InputError } from '../../engine/schema/zod';
import { lab } from '../../workers/client';
import { surfaceOf } from '../studies/collapse/figures/surface';
import SurfaceFigure from '../studies/collapse/figures/SurfaceFigure.svelte';
import { DRIVERS } from '../wording';
import { pngOf, svgOf } from './figure';
import { offscreen } from './offscreen';
import ReportDocument from '../studies/collapse/ReportDocument.svelte';

export type AnyFormat = ExportFormat | 'svg' | 'png' | 'html';

export interface ExportChoice {
  arm?: number;
  level?: number;
  target?: number;
}

const PAGE_WIDTH = 700;
const PRINT_STYLES = `:root { color-scheme: light } body { background: white; print-color-adjust: exact }
main { max-width: ${PAGE_WIDTH}px; margin: 2rem auto } .halves { grid-template-columns: 1fr }
.card { break-inside: avoid } @page { margin: 12mm }`;

async function exportFigure(id: string, { arm: index = 0, level }: ExportChoice): Promise<File> {
  const [run, { arms }] = await Promise.all([lab.run(id), lab.overview(id)]);
  const arm = arms[index];
  if (!arm) throw new InputError(`arm: This run has no arm ${index}.`);
  const heading = [
    `${run.title}. Arm "${arm.name}": ${arm.agent} (${DRIVERS[arm.driver]}). ${arm.n} scored, ${arm.notScored} not scored.`,
    arm.finding,
  ];
  if (arm.harness.suspect) heading.push(arm.harness.finding);
  const svg = offscreen(SurfaceFigure, { ...surfaceOf(run, arm, level) }, PAGE_WIDTH, (element) =>
    svgOf(
      element.querySelector('svg') as SVGSVGElement,
      heading,
      element.querySelector('figcaption')?.textContent ?? '',
    ),
  );
  return new File([svg], `${id}-arm${index}.svg`, { type: 'image/svg+xml' });
}

async function exportReport(id: string, { target }: ExportChoice): Promise<File> {
  const [run, report, confirmations] = await Promise.all([
    lab.run(id),
    lab.report(id, { target }),
    lab.confirmations(id),
  ]);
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
  const body = offscreen(
    ReportDocument,
    { run, report, confirmations },
    PAGE_WIDTH,
    (element) => element.innerHTML,
  );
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
  if (format !== 'png') return lab.exportFile(id, format);
  return new File(
    [await pngOf(await exportFigure(id, choice))],
    `${id}-arm${choice.arm ?? 0}.png`,
    {
      type: 'image/png',
    },
  );
}
