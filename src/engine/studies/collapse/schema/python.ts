/** Python's way of printing values, which facts and observation texts share with the paper's code. */
import { isObject, type Json } from '../../../core/schema/json';

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function quote(text: string): string {
  if (!/['\\\n\r\t]/.test(text)) return `'${text}'`;
  const escaped = text.replace(/[\\\n\r\t]/g, (character) => ESCAPES[character] ?? character);
  if (text.includes("'") && !text.includes('"')) return `"${escaped}"`;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

export function pythonRepr(value: Json): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(pythonRepr).join(', ')}]`;
  if (!isObject(value)) return String(value ?? 'None');
  const pairs = Object.entries(value).map(([key, inner]) => `${quote(key)}: ${pythonRepr(inner)}`);
  return `{${pairs.join(', ')}}`;
}

export function pythonStr(value: Json): string {
  return typeof value === 'string' ? value : pythonRepr(value);
}

export function pythonFloat(value: number): string {
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}
