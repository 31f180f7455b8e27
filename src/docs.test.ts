import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importContent } from '../test/lab';

test.each([
  ['scripting.md', 'json', 'spec'],
  ['files.md', 'csv', 'run'],
  ['files.md', 'json', 'scenarios'],
  ['audit.md', 'json', 'traces'],
  ['memory.md', 'json', 'spec'],
  ['safety.md', 'json', 'spec'],
  ['workflows.md', 'yaml', 'workflow'],
  ['workflows.md', 'json', 'spec'],
  ['playbooks.md', 'json', 'playbook'],
])('the example in %s imports', async (page, language, kind) => {
  const [, example] = new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(
    readFileSync(`docs/${page}`, 'utf8'),
  );
  expect((await importContent(example)).imported).toMatchObject([{ kind }]);
});
