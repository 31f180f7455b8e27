import { expect, KEY, test } from './fixtures';

test('the demo takes one click, and leads from a cell to the step where belief left the truth', async ({
  page,
}) => {
  await page.getByRole('button', { name: 'Run the demo' }).click();
  await expect(page.getByText('240 of 240')).toBeVisible({ timeout: 60_000 });
  await expect(
    page.getByRole('heading', { name: /^Success falls to half at about/ }),
  ).toBeVisible();
  await expect(page.getByText('50% line')).toBeVisible();
  await expect(
    page.getByRole('link', { name: /^SC 5, DD 1: 10 of 10 succeeded, 95% interval 72–100%/ }),
  ).toBeVisible();

  await page.reload();
  await page.getByRole('link', { name: /^SC 40, DD 6: 0 of 10/ }).press('Enter');
  await expect(page.getByRole('heading', { name: 'Episodes at SC 40, DD 6' })).toBeVisible();
  await page.getByRole('link', { name: 'Episode 23', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Episode 23' })).toBeVisible();
  await expect(page.getByText('simulated', { exact: true })).toBeVisible();
  await expect(page.getByRole('heading', { name: /^room_7/ })).toBeVisible();
  await expect(
    page.getByRole('img', { name: 'Accuracy of the belief at each step' }),
  ).toBeVisible();

  await page.getByRole('button', { name: 'First invalid action' }).click();
  await expect(page.getByText('✕ Invalid')).toBeVisible();
  await page.getByRole('button', { name: 'First divergence' }).click();
  await expect(page.getByText(/Facts that differ/)).toBeVisible();
  await page.getByRole('button', { name: 'Play' }).click();
  await expect(page).toHaveURL(/step=[2-9]/);
});

for (const [provider, path, noise] of [
  ['OpenAI', '/v1', 'clean'],
  ['Anthropic', '', 'partial'],
]) {
  test(`a grid runs from the form through ${provider}'s SDK, played from the prompts alone`, async ({
    page,
    model,
    lab,
  }) => {
    const scripts = [];
    page.context().on('request', (request) => scripts.push(request.url()));
    await page.getByRole('link', { name: 'Test a model' }).click();
    await page.getByLabel('Provider').selectOption({ label: provider });
    await page.getByLabel('Base URL').fill(model.origin + path);
    await page.getByLabel('API key').fill(` ${KEY}\u200b`);
    await page.getByLabel('Model', { exact: true }).fill('scripted');
    await expect(page.getByText('Price unknown')).toBeVisible();
    expect(scripts.join()).not.toMatch(/openai|anthropic/);

    await page.getByRole('button', { name: 'Test connection' }).click();
    await expect(page.getByText('Connected: scripted answered.')).toBeVisible();
    await page.getByLabel('Input price').fill('1');
    await page.getByLabel('Output price').fill('2');
    await page.getByLabel('Things to track').fill('5, 6');
    await page.getByLabel('Conditions at once').fill('1 2');
    await page.getByLabel('Seeds per cell').fill('1');
    await page.getByText('More settings').click();
    await page.getByLabel('Observations').selectOption(noise);
    await expect(page.getByText(/^\$0\.\d+ to \$\d/)).toBeVisible();
    await page.getByRole('button', { name: 'Start the run' }).click();

    await expect(page.getByText('Done', { exact: true })).toBeVisible({ timeout: 60_000 });
    const [{ id }] = await lab.list();
    const report = await lab.report(id);
    expect(report.arms[0]).toMatchObject({ simulated: false, n: 4, successes: 4 });
    expect(report.spentUsd).toBeGreaterThan(0);
    expect(new Set(model.calls.map(({ headers }) => headers.authorization))).toEqual(
      new Set([`Bearer ${KEY}`]),
    );
    expect(new Set(scripts.join().match(/openai|anthropic/g))).toEqual(
      new Set([provider.toLowerCase()]),
    );

    await page.getByRole('link', { name: 'Episode 0' }).click();
    await page.getByText('Plan', { exact: true }).click();
    const shown = await page.locator('details[open] pre').nth(1).textContent();
    expect(model.calls.map(({ user }) => user)).toContain(shown);
  });
}

test('the form and the script interface both refuse a bad spec, naming the field', async ({
  page,
  lab,
}) => {
  await page.getByRole('link', { name: 'New run' }).click();
  await page.getByLabel('Things to track').fill('5, 500');
  await expect(page.getByRole('alert')).toContainText(/^\s*Things to track \(SC\): .*200/);
  await expect(page.getByRole('button', { name: 'Start the run' })).toBeDisabled();
  await expect(lab.start({ dd: [0] })).rejects.toThrow('dd[0]');
  await expect(lab.report('nothing')).rejects.toThrow('There is no run "nothing"');
  expect(await lab.list()).toEqual([]);
});

for (const world of ['stateful_puzzle', 'tool_dag_b', 'graph_nav', 'tool_dag']) {
  test(`an episode of ${world} is drawn, verified, and branched to another agent`, async ({
    page,
    app,
    lab,
  }) => {
    const arms = [{ agent: { kind: 'bounded', capacity: 3 } }];
    const id = await lab.finish({ world, sc: [10], dd: [2], episodes: 1, arms });
    const before = await lab.report(id);
    await page.goto(`${app.url}#/run/${id}`);
    await expect(page.getByText('easy to shortcut')).toHaveCount(
      ['graph_nav', 'tool_dag'].includes(world) ? 1 : 0,
    );
    await page.getByRole('button', { name: 'Verify' }).click();
    await expect(page.getByText('every step matches')).toBeVisible();

    await page.getByRole('link', { name: 'Episode 0' }).click();
    await page.getByRole('button', { name: 'Next step' }).click();
    await expect(page.locator('.panels .chip.unknown').first()).toBeVisible();
    await page.getByText('Branch from step 1').click();
    await page.getByLabel('Agent', { exact: true }).selectOption('oracle');
    await page.getByRole('button', { name: 'Start the branch' }).click();
    await expect(page.getByText('A branch: it repeats')).toBeVisible();
    await expect(page.getByRole('cell', { name: 'Success' })).toBeVisible();
    expect(await lab.report(id)).toEqual(before);
  });
}

test('fault 17, an episode of 10,000 steps is paged', async ({ page, app, lab }) => {
  const id = await lab.finish({
    sc: [5],
    dd: [1],
    episodes: 1,
    maxSteps: 10_000,
    arms: [{ agent: { kind: 'idle' } }],
  });
  await page.goto(`${app.url}#/run/${id}/episode/0?step=9998`);
  await page.getByRole('button', { name: 'Next step' }).click();
  await expect(page.getByText('Step 9999 of 10000')).toBeVisible();
  expect(await page.locator('main *').count()).toBeLessThan(500);
});
