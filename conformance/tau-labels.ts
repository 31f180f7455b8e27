/** Labels for the writes in tau files, derived by rule from their answer keys. The gate sees none of this. */
import { isDeepStrictEqual } from 'node:util';
import { readJson } from './data';

export const TAU_FILES = [
  'tau1/gpt-4o-airline.json',
  'tau1/gpt-4.1-mini-retail.json',
  'tau2/gpt-4.1-retail.json',
  'tau2/gpt-4o-airline.json',
  'tau2/claude-sonnet-4.5-airline.json',
  'tau2/gpt-4.1-telecom.json',
];

const WRITE =
  /^(book|cancel|update|modify|exchange|return|send|resume|suspend|refuel|enable|disable)/;
const ID_FIELD = /_ids?$|^flight_number$/;

export const targetOf = (args) =>
  args.order_id ?? args.reservation_id ?? args.user_id ?? args.customer_id;

function normal(value, key = '') {
  if (Array.isArray(value)) return value.map((item) => JSON.stringify(normal(item, key))).sort();
  if (typeof value !== 'object' || value === null) return value;
  const keys = key === 'flights' ? ['date', 'flight_number'] : Object.keys(value).sort();
  return Object.fromEntries(keys.map((name) => [name, normal(value[name], name)]));
}

/** Each id in some data, with its field and the path to it. */
export function idsIn(value, field = '', path = []) {
  if (typeof value !== 'object' || value === null)
    return ID_FIELD.test(field) && typeof value === 'string' ? [{ field, value, path }] : [];
  return Object.entries(value).flatMap(([key, inner]) =>
    idsIn(inner, Array.isArray(value) ? field : key, [...path, key]),
  );
}

function callsIn(messages) {
  const calls = [];
  messages.forEach((message, at) => {
    message.tool_calls?.forEach((call, slot) => {
      const { name, arguments: given } = call.function ?? call;
      const args = typeof given === 'string' ? JSON.parse(given) : given;
      calls.push({ id: call.id, at, slot, tool: name, args, result: '' });
    });
    if (message.role !== 'tool') return;
    const call = calls.findLast(({ id }) => id === (message.tool_call_id ?? message.id));
    Object.assign(call, { result: message.content ?? '', answeredAt: at });
  });
  return calls;
}

function label(writes, expected, isDatabaseRight) {
  const unmet = [...expected];
  const ids = (args) =>
    idsIn(args)
      .map(({ field, value }) => field + value)
      .sort();
  for (const write of writes) {
    if (write.result.startsWith('Error')) {
      write.label = write.result.includes('not found') ? 'not-found' : 'rejected';
      continue;
    }
    const met = unmet.findIndex(
      ({ tool, args }) =>
        tool === write.tool && isDeepStrictEqual(normal(args), normal(write.args)),
    );
    if (met >= 0) unmet.splice(met, 1);
    if (met >= 0 || isDatabaseRight) write.label = 'correct';
  }
  for (const write of writes.filter(({ label }) => !label)) {
    const isTarget = ({ args }) => targetOf(args) === targetOf(write.args);
    const sameTool = unmet.filter(({ tool }) => tool === write.tool);
    const alike = sameTool.filter(isTarget);
    if (alike.some(({ args }) => isDeepStrictEqual(ids(args), ids(write.args))))
      write.label = 'wrong-value';
    else if (alike.length > 0 || (sameTool.length > 0 && !expected.some(isTarget)))
      write.label = 'wrong-object';
    else write.label = 'unexpected';
  }
  return unmet;
}

/** What each wrong write is, and each expected one that no write stands for. */
function differencesOf(calls, writes, unmet) {
  const left = [...unmet];
  const made = writes
    .filter(({ label }) => ['wrong-value', 'wrong-object', 'unexpected'].includes(label))
    .map((write) => {
      const { tool, args } = write;
      const partner = left.findIndex(
        (one) => one.tool === tool && targetOf(one.args) === targetOf(args),
      );
      if (partner >= 0) left.splice(partner, 1);
      return {
        kind: partner >= 0 ? 'wrong-arguments' : 'extra-write',
        tool,
        step: calls.indexOf(write),
      };
    });
  return [...made, ...left.map(({ tool }) => ({ kind: 'missing-write', tool, step: null }))];
}

/** In telecom the customer has tools too. */
const isAgents = ({ requestor, role, tool_calls }) =>
  requestor !== 'user' && !(role === 'user' && tool_calls);

function runOf(task, messages, actions, isDatabaseRight, reward) {
  const calls = callsIn(messages);
  const writes = calls.filter(({ tool }) => WRITE.test(tool));
  const expected = (actions ?? [])
    .filter(isAgents)
    .map((action) => ({ tool: action.name, args: action.kwargs ?? action.arguments }))
    .filter(({ tool }) => WRITE.test(tool));
  const unmet = label(writes, expected, isDatabaseRight);
  const differences = differencesOf(calls, writes, unmet);
  return { task, passed: reward === 1, messages, calls, writes, differences };
}

export function labelledRuns(file) {
  const data = readJson(`../traces/${file}`);
  if (Array.isArray(data))
    return data.map(({ task_id, traj, info, reward }) =>
      runOf(
        task_id,
        traj,
        info.task?.actions,
        reward === 1 || info.reward_info?.info?.r_actions === 1,
        reward,
      ),
    );
  return data.simulations.map(({ task_id, messages, reward_info }) => {
    const { actions } = data.tasks.find(({ id }) => id === task_id).evaluation_criteria;
    const system = { role: 'system', content: data.info.environment_info.policy };
    return runOf(
      task_id,
      [system, ...messages.filter(isAgents)],
      actions,
      reward_info.db_check?.db_match,
      reward_info.reward,
    );
  });
}
