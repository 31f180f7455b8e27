import AxeBuilder from '@axe-core/playwright';
import { expect } from './fixtures';

/** Each look, with the rules to check in it. Few rules depend on colour or width, so the rest run once. */
const LOOKS = [
  {
    colorScheme: 'dark',
    width: 390,
    rules: ['color-contrast', 'link-in-text-block', 'scrollable-region-focusable'],
  },
  { colorScheme: 'light', width: 1440 },
];

async function faultsOf(page, rules) {
  // Sending axe to the page costs more than running it, and a page keeps it between routes.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
  const { violations } = await new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .options({ resultTypes: ['violations'], runOnly: rules })
    .analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** The screen as it stands has no fault for axe and fits its window, narrow and dark, then wide and light. */
export async function expectAccessible(page, label = page.url()) {
  for (const { colorScheme, width, rules } of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const where = `${label}, ${colorScheme} at ${width} px`;
    await expect
      .poll(() => page.evaluate(() => document.documentElement.scrollWidth), where)
      .toBeLessThanOrEqual(width);
    expect(await faultsOf(page, rules), where).toEqual([]);
  }
}

/** Opens each route, waits for its text, and checks it. */
export async function expectAccessibleAt(page, app, landmarks) {
  for (const [route, landmark] of Object.entries(landmarks)) {
    await page.goto(`${app.url}#/${route}`);
    await expect(page.getByText(landmark).first()).toBeVisible();
    await expectAccessible(page, route);
  }
}
