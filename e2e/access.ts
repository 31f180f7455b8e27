import AxeBuilder from '@axe-core/playwright';
import { expect } from './fixtures';

/** No serious or critical fault on the screen as it stands. */
export async function expectAccessible(page, label = page.url()) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    grave.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    label,
  ).toEqual([]);
}
