/** JSON as Python writes it, which may hold numbers that JavaScript has no place for. */
import type { Json } from '../core/schema/json';

const MAY_HOLD_ONE = /[:,[]\s*(?:NaN|-?Infinity|-?\d{16})/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|-?\d[\d.eE+-]*/g;

function portable(token: string): string {
  if (/^(?:NaN|-?Infinity)$/.test(token)) return 'null';
  return /^-?\d{16,}$/.test(token) && String(Number(token)) !== token ? `"${token}"` : token;
}

/**
 * NaN and Infinity become null. A whole number that a double would change, such as a 64-bit id,
 * becomes text. Otherwise it is `JSON.parse`, and throws as that does.
 */
export function parsePythonJson(text: string): Json {
  const strict = MAY_HOLD_ONE.test(text) ? text.replace(STRING_OR_NUMBER, portable) : text;
  return JSON.parse(strict.trim()) as Json;
}
