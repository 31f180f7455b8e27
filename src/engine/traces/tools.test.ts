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

function writingIn(...calls) {
  const survey = new ToolSurvey();
  survey.add(new Transcript().addAll(calls.flat()).trace());
  return survey.tools.filter(({ writes }) => writes).map(({ name }) => name);
}

test('a tool that is handed an id and shows the next page is no read', () => {
  const clicks = [10, 20, 30].map((id) =>
    call('page_click', { element_id: id }, `[${id + 10}] link`),
  );
  expect(writingIn(call('page_home', {}, '[10] link'), ...clicks)).toEqual(['page_click']);
});

test('a record supplies a later id only if it holds it whole', () => {
  const close = call('close_case', { id: 123 });
  const profile = (case_id) => call('profile', { user_id: 7 }, { case_id });
  expect(writingIn(profile(123), close)).toEqual(['close_case']);
  expect(writingIn(profile(1234), close)).toEqual(['close_case', 'profile']);
});
