import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { lamps } from '../docs/reference/examples/lamps';
import { importContent } from '../test/lab';
import { playSpec, wins } from '../test/play';
import { WORLD_KINDS } from './engine/studies/collapse/worlds';

test.each([
  ['scripting.md', 'json', 'spec'],
  ['files.md', 'csv', 'run'],
  ['files.md', 'json', 'scenarios'],
  ['logs.md', 'json', 'traces'],
  ['memory.md', 'json', 'spec'],
  ['safety.md', 'json', 'spec'],
  ['workflows.md', 'yaml', 'workflow'],
  ['workflows.md', 'json', 'spec'],
  ['playbooks.md', 'json', 'playbook'],
])('the example in %s imports', async (page, language, kind) => {
  const [, example] = new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(
    readFileSync(`docs/reference/${page}`, 'utf8'),
  );
  expect((await importContent(example)).imported).toMatchObject([{ kind }]);
});

test('the example world plays, in the place of a listed one', async () => {
  const listed = WORLD_KINDS.graph_nav;
  WORLD_KINDS.graph_nav = lamps;
  onTestFinished(() => void (WORLD_KINDS.graph_nav = listed));
  const winsOf = async (kind) =>
    wins(
      await playSpec({
        world: 'graph_nav',
        sc: [10],
        dd: [3],
        mutation: 'high',
        arms: [{ agent: { kind } }],
      }),
    );
  expect([await winsOf('oracle'), await winsOf('bounded'), await winsOf('idle')]).toEqual([
    10, 10, 0,
  ]);
});

test('every link within the docs leads to a file, and to a heading that it has', () => {
  const pages = [
    'README.md',
    ...readdirSync('docs', { recursive: true }).map((name) => `docs/${name}`),
  ].filter((path) => path.endsWith('.md'));
  const anchorsOf = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(
      ([, heading]) =>
        `#${heading
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-')}`,
    );
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)]+)\)/g)].flatMap(([, link]) => {
      const target = new URL(link, new URL(`../${page}`, import.meta.url));
      const isSound =
        existsSync(target) && (!target.hash || anchorsOf(target).includes(target.hash));
      return isSound ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
