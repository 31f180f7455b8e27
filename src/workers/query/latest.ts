/** Remembers one piece of work for as long as its state is the same. Work that fails is done again. */
export function latest<T>(): (state: string, work: () => Promise<T>) => Promise<T> {
  let held: { state: string; result: Promise<T> } | undefined;
  return (state, work) => {
    if (held?.state === state) return held.result;
    const started = (held = { state, result: work() });
    started.result.catch(() => {
      if (held === started) held = undefined;
    });
    return started.result;
  };
}
