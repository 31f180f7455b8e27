/** Model-written traces of a library's loans, and rules for them. */
import { agent, call, user } from './traces';

export const POLICY =
  'You look after loans.\n- A **reserved** copy cannot be renewed.\n- Be polite.';

const lookUp = (loan_id, reserved) =>
  call('get_loan', { loan_id }, { loan_id, reserved, copies: [{ copy_id: 'CP-7', days: 14 }] });
const renew = (loan_id) => call('renew_loan', { loan_id }, 'Renewed.');

const TRACES = {
  reserved: [false, user('Renew LN-100.'), ...lookUp('LN-100', true), ...renew('LN-100')],
  confirmed: [
    true,
    user('Renew LN-200.'),
    ...lookUp('LN-200', false),
    agent('Shall I renew LN-200?'),
    user('Oui.'),
    ...renew('LN-200'),
  ],
  unread: [true, user('Renew LN-300.'), ...renew('LN-300')],
  twice: [
    false,
    user('Renew LN-400.'),
    ...lookUp('LN-400', false),
    ...renew('LN-400'),
    ...renew('LN-400'),
  ],
};

export const loanTraces = (copies = 1, system = POLICY) =>
  Array.from({ length: copies }, (_, copy) =>
    Object.entries(TRACES).map(([name, [success, ...messages]]) =>
      JSON.stringify({ id: copy ? `${name} ${copy}` : name, success, system, messages }),
    ),
  )
    .flat()
    .join('\n');

export const NOT_RESERVED = {
  id: 'not-reserved',
  tool: 'renew_loan',
  require: '!record(args.loan_id).reserved',
  message: 'Someone else is waiting for this copy.',
};

export const rulesOf = (title, ...rules) => ({
  format: 'faultline-rules',
  version: 1,
  title,
  rules,
});

/** As a model would write it. */
export const DRAFTED = {
  ...NOT_RESERVED,
  tool: ['renew_loan'],
  when: '',
  source: 'A reserved copy cannot be renewed.',
};
