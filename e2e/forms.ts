/** Points a form's model at the loopback server, with prices and, if given, a key. */
export async function fillModel(page, model, key = undefined) {
  await page.getByLabel('Provider').selectOption('openai-compatible');
  await page.getByLabel('Base URL').fill(model.model.baseUrl);
  if (key) await page.getByLabel('API key').fill(key);
  await page.getByLabel('Model', { exact: true }).fill('scripted');
  await page.getByLabel('Input price').fill('1');
  await page.getByLabel('Output price').fill('2');
}
