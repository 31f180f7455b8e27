import { expect, test } from 'vitest';
import { auditReport } from '../src/workers/query/audit';
import { importContent } from '../test/lab';
import { conformance } from './data';
import { scoreDiagnoses } from './tau-diagnosis';

conformance('diagnoses of the tau files', () => {
  test('nine in ten differences from the key are found, and no pass is diagnosed', async () => {
    const rows = await scoreDiagnoses(async (text) => {
      const [{ id }] = (await importContent(text)).imported;
      return [await auditReport(id), await auditReport(id, { hideKey: true })];
    });
    const differing = rows.filter(({ passed, wanted }) => !passed && wanted.length > 0);
    expect(differing.length).toBeGreaterThan(100);
    expect(differing.filter(({ isFound }) => isFound).length).toBeGreaterThan(
      0.9 * differing.length,
    );
    expect(rows.filter(({ passed, diagnosis }) => passed && diagnosis)).toEqual([]);
    expect(rows.filter(({ blind }) => blind?.basis === 'expected')).toEqual([]);
  }, 60_000);
});
