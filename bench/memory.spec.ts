import { test } from '@playwright/test';
import { inBrowser, show } from './measure';

const SEQUENCES = Number(process.env.SEQUENCES ?? 100);

async function tabulate(context, name) {
  test.setTimeout(0);
  const table = await inBrowser(context, 'bench/memory-tables.ts', name, SEQUENCES);
  console.table(table);
  return table;
}

test('what consolidation saves, and what it costs', async ({ context }) => {
  for (const [world, row] of Object.entries(await tabulate(context, 'consolidation'))) {
    show(
      `${world}: share of the tokens that is left`,
      `${row['tokens, mean']}, at worst ${row['tokens, worst']}`,
      'at most 0.2',
    );
    show(`${world}: error added`, row['error added'], 'none beyond noise');
  }
});

test('whether consolidation brings the trap back', ({ context }) => tabulate(context, 'trap'));

test('what carries over between each pair of worlds', ({ context }) =>
  tabulate(context, 'transfer'));
