/** A large set asks the same few questions millions of times. */

const MOST_REMEMBERED = 10_000;

export function perName<T>(work: (name: string) => T): (name: string) => T {
  const known = new Map<string, T>();
  return (name) => {
    const held = known.get(name);
    if (held !== undefined || known.has(name)) return held as T;
    if (known.size === MOST_REMEMBERED) known.clear();
    const result = work(name);
    known.set(name, result);
    return result;
  };
}

/** For objects that never change. */
export function perObject<Key extends object, T>(work: (key: Key) => T): (key: Key) => T {
  const known = new WeakMap<Key, T>();
  return (key) => {
    const held = known.get(key);
    if (held !== undefined) return held;
    const result = work(key);
    known.set(key, result);
    return result;
  };
}
