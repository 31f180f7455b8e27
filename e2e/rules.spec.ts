import { DRAFTED, loanTraces, NOT_RESERVED, rulesOf } from '../test/loans';
import { expectAccessible } from './access';
import { download, drop, expect, KEY, test } from './fixtures';
import { fillModel } from './forms';

const link = (page, name) => page.getByRole('link', { name, exact: true });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const RULES = JSON.stringify(rulesOf('Loans', NOT_RESERVED));

async function openRules({ page, app, lab }) {
  const [{ id }] = (await lab.importText(loanTraces(), 'loans.jsonl')).imported;
  await page.goto(`${app.url}#/audit/${id}?view=rules`);
  return id;
}

test('traces dropped with a rules file are audited by it, until none is chosen', async ({
  page,
  lab,
}) => {
  await drop(page, { 'loans.jsonl': loanTraces(), 'rules.json': RULES });
  await button(page, 'Close').click();
  await expect(page.getByText('1 write breaks a rule, in 1 of 4 traces.')).toBeVisible();
  await link(page, 'Writes').click();
  await link(page, 'Unchecked · 1').click();
  await expect(page.getByRole('article')).toHaveText([/no result has shown the record LN-300/]);
  await link(page, 'Break a rule · 1').click();
  await expect(page.getByRole('article')).toHaveText([new RegExp(NOT_RESERVED.message)]);
  await expectAccessible(page);
  await link(page, 'reserved, step 1').click();
  await expect(page.getByRole('article')).toContainText(
    `Breaks not-reserved. ${NOT_RESERVED.message}`,
  );
  await page.goBack();

  await link(page, 'Rules').click();
  await expect(page.getByText('the newest rules that fit')).toBeVisible();
  await page.getByLabel('Rules in use').selectOption('None');
  await expect(page.getByText('1 write breaks a rule')).toBeHidden();
  const [{ id }, { id: rules }] = await lab.list();
  expect((await lab.report(id, { rules })).rules.broken).toBe(1);
  await lab.setRules(id, await lab.saveRules(RULES));
  await expect(page.getByLabel('Rules in use')).toHaveValue(rules);
});

test('a rule is tried as it is typed, outlives a reload, and is saved', async ({
  page,
  app,
  lab,
}) => {
  const id = await openRules({ page, app, lab });
  await page.getByRole('button', { name: 'Your own' }).click();
  await page.keyboard.type('!record(args.loan_id).res');
  await page.getByRole('button', { name: 'record(args.loan_id).reserved true, false' }).click();
  await expect(page.getByText('It would have stopped 1 write.')).toBeVisible();
  await expect(page.getByText('Could not be checked · 1 write')).toBeVisible();
  await page.keyboard.type(' && nope');
  await expect(page.getByText('nope, at column 35.')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Save the rules').click();
  await expect(page.getByRole('alert')).toHaveText('Finish or remove the rule "rule" first.');

  await page.getByLabel('Require', { exact: true }).fill(`${NOT_RESERVED.require} `);
  await page.getByLabel('Message for the agent').fill(NOT_RESERVED.message);
  await page.reload();
  await link(page, 'reserved, step 1').click();
  await expect(page.getByRole('article')).toContainText('renew_loan');
  await page.goBack();
  await expect(page.getByLabel('Message for the agent')).toHaveValue(NOT_RESERVED.message);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await page.getByRole('button', { name: 'No repeated write' }).click();
  for (const tab of [page, other])
    await expect(tab.getByText('in 2 of 2 failed and 0 of 2 passing traces.')).toBeVisible();
  await button(page, 'Save the rules').click();
  for (const tab of [page, other]) {
    await expect(tab.getByText('2 writes break a rule')).toBeVisible();
    await expect(tab.getByRole('button', { name: /^no-repeat/ })).toBeVisible();
    await expect(tab.getByText('Not saved.')).toBeHidden();
  }
  expect((await lab.report(id)).rules.byRule).toMatchObject([{ id: 'rule' }, { id: 'no-repeat' }]);
});

test('rules are listed, read, exported and deleted with no traces', async ({ page, app, lab }) => {
  await lab.saveRules(RULES);
  await page.goto(`${app.url}#/audit`);
  await link(page, 'Loans').click();
  await expect(page.getByText(NOT_RESERVED.require)).toBeVisible();
  await expectAccessible(page);
  await page.getByText('Export', { exact: true }).click();
  const file = await download(page, () => button(page, 'Rules as YAML').click());
  expect(String(file.buffer)).toContain('- id: not-reserved');
  page.once('dialog', (dialog) => dialog.accept());
  await page.getByText('More', { exact: true }).click();
  await button(page, 'Delete the rules').click();
  await expect(page.getByText("Audit your agent's traces")).toBeVisible();
  expect(await lab.list()).toEqual([]);
});

test('a model drafts and repairs rules, which are accepted one by one @slow', async ({
  page,
  app,
  lab,
  model,
}) => {
  const invented = { ...DRAFTED, id: 'sundays', require: 'true', source: 'Never on a Sunday.' };
  model.handle = (call) => {
    const first = call.number === 1 ? { ...DRAFTED, require: 'turn >' } : DRAFTED;
    call.reply(JSON.stringify({ now: '', rules: [first, invented] }));
  };
  const id = await openRules({ page, app, lab });
  await button(page, 'See what it would cost').click();
  await fillModel(page, model, KEY);
  await expect(page.getByText('One call, and up to 2 more')).toBeVisible();
  expect(model.calls).toEqual([]);
  await button(page, 'Draft the rules').click();

  const sound = page.getByRole('article', { name: 'not-reserved' });
  await expect(sound).toContainText(
    /A reserved copy cannot be renewed.*would have stopped 1 write/s,
  );
  await expect(page.getByRole('article', { name: 'sundays' })).toContainText(
    'not in the system prompt',
  );
  await button(sound, 'Accept').click();
  await expect(button(sound, 'Accepted')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Save the rules').click();
  await expect(page.getByText('1 write breaks a rule')).toBeVisible();
  expect((await lab.report(id)).rules.byRule).toMatchObject([{ id: 'not-reserved' }]);

  await link(page, 'Draft by scripted').click();
  await link(page, 'Prompts and replies').click();
  await expect(page.getByText('Repair, round 2')).toBeVisible();
  await lab.remove(id);
  expect(await lab.list()).toMatchObject([{ kind: 'rules' }]);
});
