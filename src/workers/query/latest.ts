/** Remembers the last pieces of work, each for as long as its state is the same. Work that fails is done again. */
export function latest<T>(size = 1): (state: string, work: () => Promise<T>) => Promise<T> {
  let held: { state: string; result: Promise<T> }[] = [];
  return (state, work) => {
    const used = held.find((one) => one.state === state) ?? { state, result: work() };
    held = [used, ...held.filter((one) => one !== used)].slice(0, size);
    used.result.catch(() => (held = held.filter((one) => one !== used)));
    return used.result;
  };
}
