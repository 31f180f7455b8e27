import { readFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { reportOfAny } from '../src/workers/query/queries';
import { importContent, wipe } from '../test/lab';
import { conformance } from './data';
import { scoreAirlineRules } from './tau-rules';
import { scoreTau } from './tau-score';

const bytesOf = (path) =>
  readFileSync(new URL(`../../shared/data/traces/${path}`, import.meta.url));

conformance('real traces', () => {
  beforeEach(wipe);

  test.each([
    ['anthropic/exchange.json', 'Read 1 trace with 1 tool call.'],
    ['inspect/browser.json', 'Read 1 trace with 4 tool calls.'],
    ['inspect/log_formats.json', 'Read 1 trace with no tool calls, so there is nothing to audit.'],
    ['inspect/log_formats.eval', 'Read 1 trace with no tool calls, so there is nothing to audit.'],
    [
      'inspect/log_streaming.eval',
      'Read 4 traces with no tool calls, so there is nothing to audit.',
    ],
    ['inspect/log_message_deduplication.eval', 'Read 1 trace with 5 tool calls.'],
    ['otel/helm.json', 'Read 1 trace with 1 tool call.'],
    ['otel/tempo_export_with_batches.json', 'Read 1 trace with 1 tool call.'],
  ])('%s imports with every call answered', async (path, message) => {
    const { notes } = await importContent(bytesOf(path));
    expect(notes.map((note) => note.message.split(' Format: ')[0])).toEqual([message]);
  });

  test('the example rules catch most airline runs with a wrong write, and few that pass', async () => {
    const runs = await scoreAirlineRules();
    const caught = (chosen) =>
      chosen.filter(({ broken }) => broken.length > 0).length / chosen.length;
    expect(caught(runs.filter((run) => run.hasWrongWrite))).toBeGreaterThanOrEqual(0.55);
    expect(caught(runs.filter((run) => run.passed))).toBeLessThan(0.08);
  });

  test('provenance meets its targets on the tau files', { timeout: 120_000 }, async () => {
    const scored = await scoreTau(async (text) => {
      const { imported } = await importContent(text);
      return reportOfAny(imported[0].id);
    });
    const flaggedShareOf = (label) => {
      const writes = scored.filter((write) => write.label === label);
      return writes.filter(({ flagged }) => flagged).length / writes.length;
    };
    expect(flaggedShareOf('correct')).toBeLessThanOrEqual(0.015);
    expect(flaggedShareOf('invented')).toBeGreaterThanOrEqual(0.95);
    expect(flaggedShareOf('other-parent')).toBeGreaterThanOrEqual(0.95);
    expect(flaggedShareOf('not-found')).toBeGreaterThanOrEqual(7 / 11);
  });
});
