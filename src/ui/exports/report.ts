/** The HTML report: one file with no script, of one run or several, that reads as a page or as slides. */
import { check, z } from '../../engine/core/schema/zod';
import type { Overview } from '../../engine/studies/schema/report';
import { lab } from '../../workers/client';
import { STUDIES } from '../studies';
import type { ExportChoice } from '../studies/study';
import { driversOf } from '../wording';
import Contents from './Contents.svelte';
import { drawable, offscreen, PAGE_WIDTH, type Drawable } from './offscreen';
import reportStyles from './report.css?inline';

const reportChoice = z.object({
  runs: z.array(z.string()).default([]),
  published: z.boolean().default(false),
  layout: z.enum(['page', 'slides']).default('page'),
});

function headlineOf(report: Overview): string {
  return 'recommendation' in report ? report.recommendation : report.finding;
}

/** `source` says whose figures these are on each slide, where no heading of the document is in sight. */
function articleOf(part: Drawable, id: string, source = ''): string {
  return offscreen(part, PAGE_WIDTH, (element) => {
    // On a phone these scroll sideways, which a keyboard must be able to do too.
    for (const box of element.querySelectorAll<HTMLElement>('.scrolls, .card:has(> table)'))
      box.tabIndex = 0;
    for (const svg of element.querySelectorAll<SVGSVGElement>('svg[width][height]:not([viewBox])'))
      svg.setAttribute('viewBox', `0 0 ${svg.width.baseVal.value} ${svg.height.baseVal.value}`);
    for (const card of element.querySelectorAll<HTMLElement>('.card'))
      card.dataset.source ??= card.closest<HTMLElement>('[data-source]')?.dataset.source ?? source;
    // A document is drawn as a `main`, of which a file can have only one.
    return `<article id="${id}" class="stack">${element.querySelector('main')?.innerHTML}</article>`;
  });
}

function headOf(title: string): string {
  const rules = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => !(rule instanceof CSSFontFaceRule))
    .map((rule) => rule.cssText);
  return [
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    document.implementation.createHTMLDocument(title).head.innerHTML,
    `<style>${rules.join('\n')}\n:root { --page-width: ${PAGE_WIDTH}px }\n${reportStyles}</style>`,
  ].join('\n');
}

export async function exportReport(id: string, choice: ExportChoice): Promise<File> {
  const { runs: others, published, layout } = check(reportChoice, choice);
  const runs = await Promise.all([...new Set([id, ...others])].map((one) => lab.run(one)));
  // The target on show is this run's. At it, another run's refuted load might be advised.
  const targetOf = (run: { id: string }): number | undefined =>
    run.id === id ? choice.target : undefined;
  const articles: string[] = [];
  const append = (part: Drawable, source: string): void =>
    void articles.push(articleOf(part, `part-${articles.length + 1}`, source));
  for (const run of runs) {
    const screens = await STUDIES[run.study].screens();
    append(
      await screens.document(run, { ...choice, target: targetOf(run) }),
      `${run.title} (${driversOf(run.arms)})`,
    );
  }
  if (published) {
    const { publishedDocument } = await import('../studies/collapse/published/document');
    append(await publishedDocument(), 'The published result');
  }

  const isJoined = runs.length > 1;
  const title = isJoined ? `Report of ${runs.length} runs` : (runs[0]?.title ?? id);
  if (isJoined) {
    const entries = runs.map(async (run) => ({
      run,
      headline: headlineOf(await lab.overview(run.id, { target: targetOf(run) })),
    }));
    const contents = { title, entries: await Promise.all(entries), published };
    articles.unshift(articleOf(drawable(Contents, contents), 'contents'));
  }
  const layoutSwitch = `<aside aria-label="Layout"><label class="button"><input id="slides" type="checkbox"${layout === 'slides' ? ' checked' : ''}>Show as slides</label></aside>`;
  return new File(
    [
      `<!doctype html>\n<html lang="en"><head>${headOf(title)}</head><body>${layoutSwitch}<main>${articles.join('')}</main></body></html>\n`,
    ],
    `${id}.html`,
    { type: 'text/html' },
  );
}
