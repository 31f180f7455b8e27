import { test } from '@playwright/test';
import { inBrowser, show } from './measure';

const SEQUENCES = Number(process.env.SEQUENCES ?? 2000);

test('how often each memory ends wrong', async ({ context }) => {
  test.setTimeout(0);
  const table = await inBrowser(context, 'bench/trap-table.ts', 'tabulate', SEQUENCES);
  console.table(table);
  const worst = Math.max(...Object.values(table.hierarchical).map(parseFloat));
  show(`consolidation wrong in trap, of ${SEQUENCES}`, table.consolidation.trap, 'about 95%');
  show('playbook wrong in trap', table.playbook.trap, 'about 0%');
  show('hierarchical wrong in its worst scenario', `${worst}%`, 'under 5%');
});
