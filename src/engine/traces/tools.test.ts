import { expect, test } from 'vitest';
import { call } from '../../../test/traces';
import { Transcript } from './formats/transcript';
import { ToolSurvey } from './tools';

test('writing tools are inferred from declarations, names, descriptions and use', () => {
  const writes = {
    issue_get: false,
    getOrCreateUser: true,
    'crm.listRefunds': false,
    issue_refund: true,
    transfer_funds: true,
    transfer_to_billing_agent: false,
    bash: true,
    delete_preview: false,
    weather: false,
    frobnicate: true,
    directory: false,
  };
  const tools = [
    { name: 'delete_preview', description: '', readOnly: true },
    { name: 'weather', description: 'Returns the weather.' },
  ];
  const calls = Object.keys(writes).map((name) =>
    call(name, {}, name === 'directory' ? 'U-100' : 'ok'),
  );
  const messages = [...calls, call('bash', { id: 'U-100' })].flat();
  const survey = new ToolSurvey();
  survey.add(new Transcript().addAll(messages).trace({ tools }));
  expect(Object.fromEntries(survey.tools.map((tool) => [tool.name, tool.writes]))).toEqual(writes);
});
