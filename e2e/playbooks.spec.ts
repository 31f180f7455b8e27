import { EPISODE_FILES, PLAYBOOK_FILES } from '../test/playbook-files';
import { expectAccessible } from './access';
import { choose, download, expect, labOf, test, wipe } from './fixtures';

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const follow = (scope, name) => scope.getByRole('link', { name, exact: true }).click();
const load = async (lab, text) => (await lab.importText(text)).imported[0].id;

test('a playbook is written, merged, compared, undone, and carried to a fresh profile @slow', async ({
  page,
  app,
  lab,
}) => {
  await follow(page, 'Playbooks');
  await expect(page.getByText('No playbooks yet')).toBeVisible();
  await load(lab, PLAYBOOK_FILES.ace);
  await press(page, 'New playbook');
  await page.getByLabel('Title').fill('Stove lore');
  await press(page, 'Create');
  await press(page, 'Add an entry');
  await page.getByLabel('Text', { exact: true }).fill('Ignore the <b>label</b>.');
  await press(page, 'Add');
  const note = page.getByRole('article', { name: 'note-00001' });
  await press(note, 'Edit');
  await page.getByLabel('Text', { exact: true }).fill('Never trust the <b>label</b>.');
  await press(page, 'Save');
  await expect(note).toContainText('Never trust the <b>label</b>.');

  await page.getByText('More', { exact: true }).click();
  await press(page, 'Merge another playbook');
  await press(page, 'Merge');
  await expect(page.getByRole('article')).toHaveCount(4);
  await press(note, 'Delete');
  await expect(note).toBeHidden();
  await press(page, 'Undo');
  await expect(note).toBeVisible();
  await follow(page, 'History');
  await page.getByLabel('From').selectOption('2');
  await expect(page.getByText('3 added, 0 removed, 1 changed.')).toBeVisible();

  await page.getByText('Export', { exact: true }).click();
  const file = await download(page, () => press(page, 'Faultline playbook'));
  await wipe(page, app);
  await choose(page, 'Import', [file]);
  await follow(page, 'Stove lore');
  await follow(page, 'What an agent is given');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(page, 'Copy the text');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain('Never trust');
  await page.getByLabel('Cap, in tokens').fill('50');
  await expect(page.getByText(/given, [1-3] left out/)).toBeVisible();
});

test('a run starts from a playbook, and any of its sequences gives one back', async ({
  page,
  app,
  lab,
}) => {
  const startFrom = await load(lab, PLAYBOOK_FILES.playbook);
  await page.goto(`${app.url}#/playbooks/${startFrom}`);
  await follow(page, 'Start a run from it');
  await expect(page.locator('option:checked', { hasText: 'Kitchen notes' })).toHaveCount(1);

  const arms = [{ memory: 'none' }, { memory: { kind: 'playbook', startFrom } }];
  const id = await lab.finish({
    study: 'memory',
    sequences: 2,
    episodes: 2,
    scores: 'drawn',
    arms,
  });
  const choice = { arm: 1, sequence: 1 };
  const text = await page.evaluate(
    async (args) => (await window.faultline.exportFile(...args)).text(),
    [id, 'playbook', choice],
  );
  const { entries } = await lab.report(await lab.savePlaybook(id, choice));
  expect(entries.length).toBeGreaterThan(4);
  expect(JSON.parse(text).entries).toEqual(entries);
});

test('thousands of entries are paged and searched, and two tabs lose none', async ({
  page,
  app,
  lab,
  context,
}) => {
  const bullets = Array.from(
    { length: 5000 },
    (_, index) => `[tip-${index}] Advice number ${index}.`,
  );
  const id = await load(lab, bullets.join('\n'));
  const other = await context.newPage();
  for (const tab of [page, other]) {
    await tab.goto(`${app.url}#/playbooks/${id}`);
    await press(tab, 'Add an entry');
    await tab.getByLabel('Text', { exact: true }).fill('From a tab');
  }
  await Promise.all([press(page, 'Add'), press(other, 'Add')]);
  await press(page, 'Next');
  await expect(page.getByText('26–50 of 5,002')).toBeVisible();
  await page.getByLabel('Search').fill('from a tab');
  await expect(page.getByRole('article')).toHaveCount(2);
  expect((await labOf(other).report(id)).entries).toHaveLength(5002);
});

test('the screens are accessible and fit', async ({ page, app, lab }) => {
  async function expectFit(landmark) {
    await expect(page.getByText(landmark).first()).toBeVisible();
    await expectAccessible(page, landmark);
  }

  await follow(page, 'Playbooks');
  await expectFit('No playbooks yet');
  await load(lab, EPISODE_FILES.played);
  await page.goto(`${app.url}#/playbooks/${await load(lab, PLAYBOOK_FILES.playbook)}`);
  await press(page.getByRole('article', { name: 'old' }), 'Reinstate');
  await press(page.getByRole('article').first(), 'Edit');
  await expectFit('1 entry marked synthetic');
  await follow(page, 'What an agent is given');
  await expectFit('4 entries given');
  await follow(page, 'History');
  await expectFit('1 changed');
  await follow(page, 'Entries');
  await follow(page, 'Open its episode');
  await expect(page).toHaveURL(/run\/log-\w+\/episode\/0/);
  await expect(page.getByText('toggle_stove()').first()).toBeVisible();
});

test('two AGENTS.md files merge, and a person chooses between similar advice', async ({
  page,
  app,
  lab,
}) => {
  const fileWith = async (word) =>
    (
      await lab.importText(
        `# ${word}\n\n## Tests\n\n- Run the tests ${word} each commit.\n- Keep them fast.`,
        'AGENTS.md',
      )
    ).imported[0].id;
  const [into, from] = [await fileWith('before'), await fileWith('after')];
  await lab.mergePlaybooks(into, from);
  await page.goto(`${app.url}#/playbooks/${into}`);
  await follow(page, 'Similar entries');
  await expect(page.locator('mark')).toHaveText(['before', 'after']);
  await press(page, 'Retire md-00001');
  await expect(page.getByText('No two entries read alike.')).toBeVisible();
  expect(await lab.exportText(into, 'markdown')).toBe(
    '# before\n\n## Tests\n\n- Keep them fast.\n- Run the tests after each commit.\n',
  );
});
