import { expect, test } from 'vitest';
import { readMarkdown, writeMarkdown } from './markdown';

const FILE = `---
applyTo: src
---
# Kiosk

Read this first.

## Tests

Run them with:

\`\`\`sh
# not a heading
- npm test
\`\`\`

### Slow ones

1. [ ] Start the server
   and wait.
   - On port 80.
2. (synthetic) Stop it.
`;

test.each([FILE, FILE.replaceAll('\n', '\r\n')])('nothing is lost, there or back (%#)', (file) => {
  const playbook = readMarkdown(file, 'AGENTS');
  expect(playbook).toMatchObject({
    title: 'Kiosk',
    entries: [
      { section: '', text: 'Read this first.' },
      { section: 'Tests', text: 'Run them with:\n\n```sh\n# not a heading\n- npm test\n```' },
      { section: 'Tests / Slow ones', text: '[ ] Start the server\nand wait.\n- On port 80.' },
      { text: 'Stop it.', origin: 'synthetic' },
    ],
  });
  expect(readMarkdown(writeMarkdown(playbook), '')).toEqual(playbook);
});

test('several top headings are sections', () => {
  expect(readMarkdown('# A\n* a\n# B\n+ b', 'AGENTS')).toMatchObject({
    title: 'AGENTS',
    entries: [{ section: 'A' }, { section: 'B' }],
  });
});
