/** What the loopback protocols share. Each reads a request, says why a real server would refuse it, and answers. */

export const tokensIn = (text) => Math.ceil(text.length / 3);

/** The model id that behaves like today's reasoning models. Any other takes every parameter. */
export const THINKER = 'thinker';

export function unknownKey(object, known) {
  const key = Object.keys(object).find((name) => !known.includes(name));
  return key && `Unknown parameter: '${key}'.`;
}

export function unanswered(asked, answered) {
  const [lost, stray] = [
    asked.find((id) => !id || !answered.includes(id)),
    answered.find((id) => !asked.includes(id)),
  ];
  if (lost !== undefined) return `No tool output found for call '${lost}'.`;
  if (stray !== undefined) return `No tool call found for output '${stray}'.`;
  return new Set(asked).size < asked.length ? 'Tool call ids must be unique.' : undefined;
}

export const badToolName = (names) =>
  names.some((name) => !/^[\w-]{1,64}$/.test(name)) &&
  "Invalid 'tools': a name has a bad character.";
