import { readdirSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { merged } from '../src/engine/playbook/merge';
import { getPlaybook } from '../src/store/playbooks';
import { episode, episodes, report } from '../src/workers/query/queries';
import { exportText, importContent, wipe } from '../test/lab';
import { conformance, readText } from './data';

conformance('playbooks and episodes of other tools', () => {
  const paths = readdirSync(new URL('../../shared/data/memory/', import.meta.url), {
    recursive: true,
  }).filter((path) => /\.(json|txt)$/.test(path));
  const read = (path) => readText(`../memory/${path}`);
  const logs = paths.filter((path) => /\/(episodes|runner_logs)\//.test(path));
  const playbooks = paths.filter((path) => !logs.includes(path));
  beforeEach(wipe);

  async function load(text) {
    const { imported, problems } = await importContent(text);
    expect(problems).toEqual([]);
    return { id: imported[0].id, ...(await getPlaybook(imported[0].id)) };
  }

  test('the two halves of the trained AppWorld playbook merge back whole', async () => {
    const whole = await load(read(playbooks.find((path) => path.includes('online_trained'))));
    const [first, second] = [0, 1].map((half) => ({
      ...whole,
      entries: whole.entries.filter((_, place) => place % 2 === half),
    }));
    const textsOf = ({ entries }) => new Set(entries.map(({ text }) => text));
    expect(textsOf(merged(first, second).content)).toEqual(textsOf(whole));
  });

  /** Counted without the readers. */
  function describeFile(path) {
    const text = read(path);
    if (path.endsWith('.txt')) {
      const content = (lines) => lines.split('\n').filter(Boolean);
      return { format: 'ace', size: text.match(/^\[/gm).length, content };
    }
    const file = JSON.parse(text);
    const skills = file.skills ?? file.bullets;
    const size = skills ? Object.keys(skills).length : Object.values(file).flat().length;
    return { format: skills ? 'kayba' : 'world-model', size, content: JSON.parse };
  }

  test.each(playbooks)('%s loses no entry in any format, and comes back equal', async (path) => {
    const { format, size, content } = describeFile(path);
    const { id, entries } = await load(read(path));
    expect(entries).toHaveLength(size);
    expect(content(await exportText(id, format))).toEqual(content(read(path)));
    for (const other of ['playbook', 'world-model', 'ace', 'kayba']) {
      const copy = await load(await exportText(id, other));
      expect(copy.entries.map(({ text }) => text).sort()).toEqual(
        entries.map(({ text }) => text).sort(),
      );
    }
  });

  test.each([
    [/536e7c3/, ['back-filled']],
    [/5855295/, ['back-filled', 'synthetic']],
    [/hot_pot_controlled/, ['constructed']],
    [/7e84754.*hot_pot\//, ['constructed', 'measured']],
    [/7e84754.*chem_tile/, ['measured']],
  ])('the entries of %s are marked %j', async (pattern, expected) => {
    const origins = new Set();
    for (const path of playbooks.filter((candidate) => pattern.test(candidate)))
      for (const { origin } of (await load(read(path))).entries) origins.add(origin);
    expect(origins).toEqual(new Set(expected));
  });

  test('every episode arrives, and the real HotPot ones give both heating rates', async () => {
    const { imported, problems } = await importContent(...logs.map(read));
    expect(problems).toEqual([]);
    const runs = imported.filter(({ kind }) => kind === 'run');
    const summaries = await Promise.all(runs.map(({ id }) => episodes(id)));
    expect(
      summaries
        .flat()
        .map(({ task }) => task.name)
        .sort(),
    ).toEqual(logs.map((path) => JSON.parse(read(path)).episode_id).sort());

    const { id } = runs.find(({ title }) => title.startsWith('HotPot'));
    const arm = (await report(id)).arms.findIndex(({ name }) => name === 'Unnamed agent');
    const real = (await episodes(id)).filter((summary) => summary.arm === arm);
    expect(real).toHaveLength(21);
    const { held } = (await episode(id, real.at(-1).id)).events.find(({ lesson }) => lesson).lesson;
    expect(Math.abs(held.low.mean - 1)).toBeLessThan(0.2);
    expect(Math.abs(held.high.mean - 2.5)).toBeLessThan(0.2);
  });
});
