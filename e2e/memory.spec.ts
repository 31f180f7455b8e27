import { runnerLog } from '../test/playbook-files';
import { download, expect, test } from './fixtures';

const TRAP = {
  study: 'memory',
  constants: 'classic',
  scores: 'drawn',
  sequences: 2,
  episodes: 12,
  arms: ['consolidation', 'playbook'].map((memory) => ({ memory, scenario: 'trap' })),
};
const BELIEFS = 'What each memory holds, against the truth';

test('the trap runs from the form, with its order, thresholds and scores changed @slow', async ({
  page,
  lab,
}) => {
  await page.getByRole('link', { name: 'New run' }).click();
  await page.getByRole('link', { name: 'Does memory help?' }).click();
  await page.getByLabel('Episodes in a sequence').fill('3');
  await page.getByLabel('Sequences', { exact: true }).fill('1');
  await page.getByLabel('Scores').selectOption('questions');
  await page.getByLabel('Cycler order').selectOption('last');
  await page.getByLabel('Outlier limit for all').fill('500');
  await expect(page.getByRole('alert')).toContainText(/^\s*Outlier limit of arm 2: /);
  await page.getByLabel('Outlier limit for all').fill('4');
  await page.getByText('playbook, trap').click();
  await page.getByText('More memory settings').click();
  await page.getByLabel('Combine observations by').selectOption('median');
  await page.getByRole('button', { name: 'Start the run' }).click();

  await expect(page.getByText('Done', { exact: true })).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole('heading', { name: 'Sequences that end wrong' })).toBeVisible();
  const [{ id }] = await lab.list();
  const { arms, scenarios } = JSON.parse(await lab.exportText(id, 'spec'));
  expect(scenarios.cyclerOrder).toBe('last');
  expect(arms.flatMap(({ memory }) => memory.zLimit ?? [])).toEqual([4, 4, 4, 4, 4, 4]);
  expect(arms[2].memory.combine).toBe('median');

  await page.getByRole('link', { name: 'Scores' }).click();
  await expect(page.getByRole('columnheader', { name: 'Prior only' })).toBeVisible();
  await expect(page.getByRole('img', { name: /^Stated probability/ })).toBeVisible();
});

test('a point on the figure leads to its episode, and a sequence to a run from its playbook', async ({
  page,
  app,
  lab,
}) => {
  const id = await lab.finish(TRAP);
  await page.goto(`${app.url}#/run/${id}`);
  const figure = page.getByRole('link', { name: BELIEFS });
  const cross = await figure.locator('.cross').first().boundingBox();
  await page.mouse.move(cross.x + cross.width - 5, cross.y + cross.height / 2);
  await expect(page.getByText(/^\w+, episode \d+: observed/)).toBeVisible();
  await figure.press('ArrowUp');
  for (let presses = 0; presses < 24; presses++) await figure.press('ArrowRight');
  await figure.press('Enter');
  await expect(page.getByRole('heading', { name: 'Episode 12 of sequence 1' })).toBeVisible();
  await expect(page.getByText('✕ Rejected.')).toBeVisible();
  await page.getByRole('link', { name: 'Previous episode' }).click();
  await expect(page.getByRole('heading', { name: 'Episode 11 of sequence 1' })).toBeVisible();

  await page.getByRole('link', { name: /^←/ }).click();
  await page.getByRole('link', { name: 'All sequences' }).click();
  await page.getByRole('link', { name: /^How far each memory is/ }).press('Enter');
  await expect(page.getByRole('heading', { name: 'Episode 1 of every sequence' })).toBeVisible();

  await page.getByRole('link', { name: 'One sequence' }).click();
  await page.getByLabel('Arms').getByRole('link', { name: 'playbook' }).click();
  await expect(page.locator(':focus')).toHaveText('playbook');
  await page.getByRole('button', { name: 'Save as playbook' }).click();
  await expect(page).toHaveURL(/#\/playbooks\/./);
  const playbook = page.url().split('/').at(-1);
  await page.goto(`${app.url}#/setup?playbook=${playbook}`);
  await expect(page.getByLabel('Start from')).toHaveValue(playbook);
  await expect(page.getByLabel('Agent', { exact: true })).toHaveValue('simple-world-model');
});

for (const [world, drawing] of [
  ['hot_pot', /^A pot on a stove/],
  ['switch_light', /^A circuit/],
  ['chem_tile', /^A tile at/],
]) {
  test(`an episode of ${world} is drawn, shows its questions, and branches`, async ({
    page,
    app,
    lab,
  }) => {
    const id = await lab.finish({ study: 'memory', world, sequences: 1, episodes: 2 });
    await page.goto(`${app.url}#/run/${id}`);
    await page.getByRole('link', { name: 'Episode 2', exact: true }).click();
    await expect(page.getByRole('img', { name: drawing })).toBeVisible();
    await expect(page.getByRole('columnheader', { name: 'Prior' })).toBeVisible();
    await page.getByRole('button', { name: 'First question' }).click();
    await expect(page.getByText(/constant [\d.]+, prior only [\d.]+, oracle/)).toBeVisible();

    await page.getByText(/^Branch from question/).click();
    await page.getByLabel('Agent', { exact: true }).selectOption('oracle');
    await page.getByRole('button', { name: 'Start the branch' }).click();
    await expect(page.getByText('A branch: it repeats')).toBeVisible();
    await expect(page.getByRole('link', { name: 'Episode 2', exact: true })).toBeVisible();
  });
}

test('figures and the report are exported, labelled as simulated', async ({ page, app, lab }) => {
  const id = await lab.finish(TRAP);
  await page.goto(`${app.url}#/run/${id}?sequence=1`);
  const svg = await download(page, () => page.getByRole('button', { name: 'SVG' }).click());
  expect(svg.name).toBe(`${id}-belief-trap.svg`);
  for (const text of ['>consolidation<', '>truth<', '(simulated)', 'stroke="rgb(184, 74, 8)"'])
    expect(String(svg.buffer)).toContain(text);
  const png = await download(page, () => page.getByRole('button', { name: 'PNG' }).click());
  expect(String(png.buffer.subarray(1, 4))).toBe('PNG');

  const html = await lab.exportText(id, 'html');
  for (const text of [BELIEFS, 'Sequences that end wrong', 'Paired comparisons', 'simulated'])
    expect(html).toContain(text);
});

test("a model's episode shows what its memory gave, and what the cap left out @slow", async ({
  page,
  app,
  model,
  lab,
}) => {
  const agent = { kind: 'ace', model: model.spec({}).arms[0].agent.model };
  const memory = { kind: 'playbook', promptCap: 50 };
  const id = await lab.finish({
    study: 'memory',
    sequences: 1,
    episodes: 4,
    actions: 6,
    questions: 1,
    arms: [
      { agent },
      { agent: { ...agent, kind: 'simple-world-model', policy: 'steady' }, memory },
    ],
  });
  await page.goto(`${app.url}#/run/${id}?arm=1`);
  await page.getByRole('link', { name: 'Episode 4', exact: true }).click();
  await page.getByText('Entries that the cap left out').click();
  await expect(page.locator('details[open]').getByText(/^obs-/).first()).toBeVisible();

  await page.goto(`${app.url}#/run/${id}`);
  await expect(page.locator('figure').first()).toContainText('The baselines are');
  await page.getByRole('link', { name: 'Episode 2', exact: true }).click();
  const recalled = await page.locator('details[open] pre').textContent();
  expect(model.calls.some(({ user }) => user.includes(recalled))).toBe(true);
  await page.getByRole('button', { name: 'The end' }).click();
  await expect(page.getByText('Reflect, round 1')).toBeVisible();

  await page.getByRole('link', { name: /^←/ }).click();
  await page.getByRole('button', { name: 'Save as playbook' }).click();
  await expect(page).toHaveURL(/#\/playbooks\/./);
  await page.goto(`${app.url}#/setup?playbook=${page.url().split('/').at(-1)}`);
  await expect(page.getByLabel('Agent', { exact: true })).toHaveValue('ace');
});

test("an imported episode shows the agent's belief in its log's own terms", async ({
  page,
  app,
  lab,
}) => {
  const [{ id }] = (await lab.importText(JSON.stringify(runnerLog))).imported;
  await page.goto(`${app.url}#/run/${id}/episode/0`);
  await expect(page.getByText('The log holds no belief up to this step.')).toBeVisible();
  await page.getByRole('button', { name: 'The end' }).click();
  await expect(page.getByRole('row', { name: /^Heating rate mean \d/ })).toBeVisible();
});
