/** JSON as Python writes it, which may hold numbers that JavaScript has no place for. */
import type { Json } from '../core/schema/json';

const MAY_HOLD_ONE = /[:,[]\s*(?:NaN|-?Infinity|-?\d{16})/;
/** Spelt out, since the engine skips ahead on a plain row of classes, and not on a counted one. */
const SIXTEEN_DIGITS = new RegExp('\\d'.repeat(16));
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
  try {
    if (!SIXTEEN_DIGITS.test(text)) return JSON.parse(text) as Json;
  } catch {
    // It may be NaN that is at fault.
  }
  const strict = MAY_HOLD_ONE.test(text) ? text.replace(STRING_OR_NUMBER, portable) : text;
  return JSON.parse(strict.trim()) as Json;
}
