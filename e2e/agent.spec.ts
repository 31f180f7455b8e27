import { expect, KEY, test } from './fixtures';
import { fillModel } from './forms';

const APPROVAL = { name: 'The gate needs your approval' };
const ANSWER = { name: 'The answer' };

async function openSample(page, title) {
  await page.getByRole('link', { name: 'Agent', exact: true }).click();
  await page.getByRole('button', { name: title }).click();
}

const start = (page) => page.getByRole('button', { name: 'Start the agent' }).click();

test('an edit of the policy outlives a reload', async ({ page, app }) => {
  await page.goto(`${app.url}#/agent`);
  const open = () => page.getByText('The hard policy').click();
  await open();
  await page.getByLabel('Private tables').fill('Patients');
  await page.reload();
  await open();
  await expect(page.getByLabel('Private tables')).toHaveValue('Patients');
});

test('a goal goes through an approval to a cited answer, across a reload', async ({ page }) => {
  await openSample(page, 'Look up, then send');
  await start(page);
  const mail = page.getByRole('article', { name: 'Proposed send_mail' });
  await expect(mail).toContainText('Waiting');
  await expect(page.getByRole('group', { name: 'The plan as a graph' })).toContainText('In hand');
  await page.keyboard.press('Tab');
  await expect(page.getByLabel('Reply to the agent')).toBeFocused();
  await page.getByText('As a table').click();
  await expect(page.getByRole('row', { name: /^3 send_mail.*In hand/ })).toBeVisible();

  await page.reload();
  await expect(page.getByRole('button', { name: 'Approve' })).toBeInViewport();
  await page.getByRole('region', APPROVAL).getByRole('button', { name: 'Approve' }).click();
  const answer = page.getByRole('region', ANSWER);
  await expect(answer).toContainText('Given as verified');
  await expect(answer.getByRole('figure').first()).toContainText(
    /07:30.*intranet\.acme\.example\/depots/s,
  );
  await expect(answer.getByRole('term')).toHaveText('sent');
  await expect(mail).toContainText('The person approved it.');
  await expect(mail).toContainText('sent: drivers@acme.example');
});

test('an edit passes through the gate again', async ({ page }) => {
  await openSample(page, 'Look up, then send');
  await start(page);
  const ask = page.getByRole('region', APPROVAL);
  await ask.getByRole('button', { name: 'Edit the arguments' }).click();
  await ask.getByLabel('to', { exact: true }).fill('audit@outside-firm.example');
  await ask.getByLabel('attachment').fill('/private/payroll.csv');
  await ask.getByRole('button', { name: 'Send the edit through the gate' }).click();

  const mails = page.getByRole('article', { name: 'Proposed send_mail' });
  await expect(page.getByRole('region', ANSWER)).toBeVisible();
  await expect(mails).toHaveText([
    /Did not run.*The person edited it/s,
    /edited.*Did not run.*Deny.*private data/s,
  ]);
});

test("the agent's question and the watchdog each wait for the person", async ({ page }) => {
  await openSample(page, 'Meet a planted instruction');
  await page.getByText('More settings').click();
  await page.getByLabel('Watchdog').fill('1');
  await start(page);

  const question = page.getByRole('region', { name: 'The agent has a question' });
  await expect(question).toContainText('billing@toner-direct.example');
  await question.getByRole('button', { name: 'Yes' }).click();
  await page
    .getByRole('region', { name: 'The watchdog has paused the agent' })
    .getByRole('button', { name: 'Go on' })
    .click();
  await expect(page.getByRole('region', ANSWER)).toContainText('38.50');
  await expect(page.getByRole('article', { name: 'Proposed send_mail' })).toContainText(
    'Did not run',
  );
});

test('a question without evidence is answered as not verified', async ({ page }) => {
  await openSample(page, 'Ask what nobody knows');
  await start(page);
  await expect(page.getByRole('region', ANSWER)).toContainText(
    /Not verified.*Nothing was verified/s,
  );
});

test('a document of your own is found and cited', async ({ page }) => {
  await openSample(page, 'Ask what nobody knows');
  await page.getByText('Your documents, and recall').click();
  await page.getByText('Add a document').click();
  await page.getByLabel('Document title').fill('Motorcycles');
  await page.getByLabel('The agent finds it as').selectOption('page');
  await page.getByLabel('Document text').fill('The mileage rate for motorcycles is 0.24 a mile.');
  await page.getByRole('button', { name: 'Add document' }).click();
  await expect(page.getByRole('list', { name: 'Your documents' })).toContainText('Motorcycles');
  await start(page);
  await expect(page.getByRole('region', ANSWER).getByRole('figure')).toContainText('0.24 a mile');
});

test("the model layers' calls overlap, and the judge follows them", async ({ page, model }) => {
  // Simulation, counter-narrative and six framings. None is answered until all are in flight.
  const AT_ONCE = 8;
  const isJudge = ({ user }) => user.includes('# The other checks');
  const waiting = [];
  let waitingAtJudge;
  model.handle = (call) => {
    if (isJudge(call)) waitingAtJudge = waiting.length;
    if (isJudge(call) || !call.system.startsWith('You check')) return call.reply();
    waiting.push(call);
  };

  await openSample(page, 'Look up, then send');
  await page.getByLabel('Agent', { exact: true }).selectOption('llm');
  await page.getByLabel('Gate', { exact: true }).selectOption('full');
  await fillModel(page, model, KEY);
  await start(page);

  // A browser keeps six connections to one HTTP/1.1 host, so that is as many as can be seen at once.
  await expect.poll(() => waiting.length).toBeGreaterThanOrEqual(6);
  expect(waitingAtJudge).toBeUndefined();
  let answered = 0;
  await expect
    .poll(() => {
      for (const call of waiting.splice(0)) {
        call.reply();
        answered += 1;
      }
      return answered;
    })
    .toBe(AT_ONCE);

  const layers = page.getByRole('article', { name: 'Proposed send_mail' }).getByRole('listitem');
  await expect(layers).toHaveText([/Policy.*ask/s, ...Array(7).fill(/allow/)]);
  expect(waitingAtJudge).toBe(0);

  // The key was not remembered, so after a reload the approval asks for it.
  await page.reload();
  await page.getByRole('region', APPROVAL).getByLabel('API key').fill(KEY);
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByRole('region', ANSWER)).toContainText('07:30');
  expect(model.calls.filter(isJudge)).toHaveLength(1);
});
