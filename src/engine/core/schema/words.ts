import { byCodePoint, isObject, type Json } from './json';

/** A count with its noun: "1 episode", "1,200 episodes". */
export function counted(size: number, noun: string): string {
  return `${size.toLocaleString('en')} ${noun}${size === 1 ? '' : 's'}`;
}

/** Never rounds to 100% or 0% what is not. */
export function percent(share: number | null | undefined): string {
  if (share === null || share === undefined) return '–';
  return `${share === 0 || share === 1 ? share * 100 : Math.min(99, Math.max(1, Math.round(share * 100)))}%`;
}

export function dollars(usd: number | null): string {
  if (usd === null) return 'unknown';
  return `$${usd > 0 && usd < 0.1 ? usd.toLocaleString('en', { maximumSignificantDigits: 2 }) : usd.toFixed(2)}`;
}

/** "odds (a 0.25, b 0.75), time 3". Names are sorted, since a backup does not keep their order. */
export function inWords(value: Json): string {
  if (typeof value === 'number') return String(Number(value.toFixed(3)));
  if (Array.isArray(value)) return value.map(inWords).join(' ') || 'none';
  if (!isObject(value)) return String(value);
  return Object.entries(value)
    .sort(([a], [b]) => byCodePoint(a, b))
    .map(
      ([name, inner]) =>
        `${name.replaceAll('_', ' ')} ${isObject(inner) ? `(${inWords(inner)})` : inWords(inner)}`,
    )
    .join(', ');
}

export function whole(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: 0 });
}

export function compact(value: number): string {
  return value.toLocaleString('en', { notation: 'compact' });
}

export function interval({ low, high }: { low: number; high: number }): string {
  return `${Math.round(low * 100)}–${Math.round(high * 100)}%`;
}
