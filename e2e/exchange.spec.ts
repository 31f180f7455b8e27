import { choose, download, expect, labOf, test } from './fixtures';

test("ACE learns through a model, and its playbook reaches another profile's prompts", async ({
  page,
  app,
  lab,
  model,
  browser,
}) => {
  const arms = [{ agent: { kind: 'ace', model: model.model } }];
  const spec = { study: 'memory', sequences: 1, episodes: 3, questions: 4, arms };
  const id = await lab.finish(spec);
  const scores = (await lab.episodes(id)).map(({ score }) => score);
  expect(scores[2]).toBeGreaterThan(scores[0] + 0.1);

  await page.goto(`${app.url}#/run/${id}`);
  await page.getByRole('button', { name: 'Save as playbook' }).click();
  await expect(page).toHaveURL(/#\/playbooks\//);
  await page.getByText('Export', { exact: true }).click();
  const file = await download(page, () => page.getByRole('button', { name: /^Faultline/ }).click());
  const learned = JSON.parse(file.buffer).entries.map(({ text }) => text);
  expect(learned.join()).toMatch(/On high power it gains.*On low power it gains/);

  const fresh = await (await browser.newContext()).newPage();
  await fresh.goto(app.url);
  expect(await labOf(fresh).list()).toEqual([]);
  await choose(fresh, 'Import', [file]);
  await expect(fresh.getByRole('heading', { name: 'Imported' })).toBeVisible();
  const [playbook] = await labOf(fresh).list();
  model.calls.length = 0;
  const memory = { kind: 'ace', startFrom: playbook.id };
  const next = await labOf(fresh).finish({ ...spec, episodes: 1, arms: [{ ...arms[0], memory }] });

  for (const text of learned) expect(model.calls[0].user).toContain(text);
  expect((await labOf(fresh).episodes(next))[0].score).toBeGreaterThan(scores[0] + 0.1);
});
