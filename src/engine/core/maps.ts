/** The value under a key, which is `blank` from now on if there was none. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, blank: NoInfer<Value>): Value {
  if (!map.has(key)) map.set(key, blank);
  return map.get(key) as Value;
}
