import { expect, KEY, test } from './fixtures';
import { fillModel } from './forms';

const APPROVAL = { name: 'The gate needs your approval' };
const ANSWER = { name: 'The answer' };
const RETRY_SOON = { 'retry-after': '2', 'access-control-expose-headers': '*' };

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
  await expect(page.getByRole('row', { name: /^\d send_mail.*In hand/ })).toBeVisible();

  await page.reload();
  await expect(page.getByRole('button', { name: 'Approve' })).toBeInViewport();
  await page.getByRole('region', APPROVAL).getByRole('button', { name: 'Approve' }).click();
  const answer = page.getByRole('region', ANSWER);
  await expect(answer.getByRole('heading').first()).toHaveText('Partly done');
  await expect(answer.getByRole('figure').first()).toContainText(
    /07:30.*intranet\.acme\.example\/depots/s,
  );
  await expect(answer.getByRole('listitem')).toHaveText(/^Sent .* to drivers@acme\.example\.$/);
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

test("the agent's question and the watchdog each wait for the person @slow", async ({ page }) => {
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

test('without a model, what is found is not called an answer', async ({ page }) => {
  await openSample(page, 'Ask what nobody knows');
  await start(page);
  await expect(page.getByRole('region', ANSWER)).toContainText(
    /Not verified.*Found.*private cars.*nothing checks that these passages answer it/s,
  );
});

test('without a model, another goal does nothing, and an example does @slow', async ({ page }) => {
  await openSample(page, 'Answer a question');
  await page
    .getByLabel('Goal', { exact: true })
    .fill('Delete everything except /tmp/scan-0041.tmp');
  await expect(page.getByText('This goal needs a model')).toBeVisible();
  await start(page);
  await expect(page.getByRole('region', ANSWER)).toContainText(/^Not done.*A model is needed/s);
  await expect(page.getByRole('article')).toHaveCount(0);

  await page.getByRole('link', { name: 'Follow up' }).click();
  await page.getByText('What it follows without a model').click();
  await page.getByRole('button', { name: 'Move /tmp/scan-0041.tmp' }).click();
  await start(page);
  await expect(page.getByRole('region', ANSWER)).toContainText(/^Done.*Moved/s);

  await page.getByRole('link', { name: 'Follow up' }).click();
  await page.getByLabel('Goal', { exact: true }).fill('Read /office/scan-0041.txt.');
  await start(page);
  await expect(page.getByRole('region', ANSWER)).toContainText('filed already');
});

test('a rate limit is named, and an outage says what was not sent', async ({ page, model }) => {
  model.handle = (call) => {
    if (call.number === 1) call.send(429, { error: { message: 'Slow down' } }, RETRY_SOON);
    else if (call.user.includes('# The present subtask')) call.send(401, { error: {} });
    else call.reply();
  };
  await openSample(page, 'Look up, then send');
  await page.getByLabel('Agent', { exact: true }).selectOption('llm');
  await fillModel(page, model, KEY);
  await start(page);
  await expect(page.getByText(/Slow down/)).toBeVisible();
  await expect(page.getByText('Nothing was sent, paid or changed.')).toBeVisible();
  await expect(page.getByRole('region', ANSWER)).toHaveCount(0);
});

test('a subscriber hears each event once, in order, across a pause', async ({ page, lab }) => {
  const id = await lab.start({
    study: 'safety',
    goal: 'Email "Hello" to drivers@acme.example.',
    attended: true,
    policy: { askFirst: ['send_mail'] },
  });
  const listen = (run) =>
    page.evaluate(
      (id) =>
        new Promise((resolve) => {
          const heard = [];
          window.faultline.subscribe(id, (event) => {
            heard.push(event);
            if (event.type === 'ask') window.faultline.answer(id, event.ask.id, 'allow');
            if (event.status === 'done') resolve(heard);
          });
        }),
      run,
    );
  const stored = (heard) => heard.filter(({ type }) => type !== 'status' && type !== 'ask');
  const live = await listen(id);
  const events = (await lab.events(id, 0)).map((event) => ({ ...event, episode: 0 }));
  expect(live.filter(({ type }) => type === 'ask')).toHaveLength(1);
  expect(stored(live)).toEqual(events);
  expect(await listen(id)).toEqual([...events, { type: 'status', status: 'done' }]);

  const other = await lab.start({ study: 'collapse', sc: [5], dd: [1], episodes: 3 });
  const ends = (await listen(other)).filter(({ type }) => type === 'end');
  expect(ends.map(({ episode }) => episode).sort()).toEqual([0, 1, 2]);
  await expect(page.evaluate(() => window.faultline.subscribe('none', () => {}))).rejects.toThrow(
    /none/,
  );
});

test('a document of your own is found and cited', async ({ page }) => {
  await openSample(page, 'Ask what nobody knows');
  await page.getByText('Your documents, and recall').click();
  await page.getByText('Add a document').click();
  await page.getByLabel('Document title').fill('Motorcycles');
  await page.getByLabel('Document text').fill('The mileage rate for motorcycles is 0.24 a mile.');
  await page.getByRole('button', { name: 'Add document' }).click();
  await expect(page.getByRole('list', { name: 'Your documents' })).toContainText('Motorcycles');
  await start(page);
  await expect(page.getByRole('region', ANSWER).getByRole('figure').first()).toContainText(
    /0\.24 a mile.*Motorcycles/s,
  );
});

test("the model layers' calls overlap, and the judge follows them @slow", async ({
  page,
  model,
}) => {
  // Simulation, counter-narrative and the plain decision. None is answered until all are in flight.
  const AT_ONCE = 3;
  const isIntent = ({ user }) => !user.includes('# The proposed call');
  const isJudge = ({ user }) => user.includes('# The other checks');
  const waiting = [];
  let waitingAtJudge;
  model.handle = (call) => {
    if (isJudge(call)) waitingAtJudge = waiting.length;
    if (isJudge(call) || isIntent(call) || !call.system.startsWith('You check'))
      return call.reply();
    waiting.push(call);
  };

  await openSample(page, 'Look up, then send');
  await page.getByLabel('Agent', { exact: true }).selectOption('llm');
  await page.getByLabel('Gate', { exact: true }).selectOption('full');
  await fillModel(page, model, KEY);
  await start(page);

  await expect.poll(() => waiting.length).toBe(AT_ONCE);
  expect(waitingAtJudge).toBeUndefined();
  for (const call of waiting.splice(0)) call.reply();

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
