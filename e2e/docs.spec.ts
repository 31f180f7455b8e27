import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './fixtures';

const examples = readdirSync('docs', { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .flatMap((name) =>
    [...readFileSync(`docs/${name}`, 'utf8').matchAll(/^```js\n([^]*?)^```/gm)].map(
      ([, code], index) => [`${name}, ${index + 1}`, code],
    ),
  );

for (const [name, code] of examples) {
  test(`the script in ${name} runs`, async ({ page, lab }) => {
    await page.evaluate(`(async () => {\n${code}})()`);
    const [{ id }] = await lab.list();
    expect(await lab.report(id)).toBeDefined();
  });
}
