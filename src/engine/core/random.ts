import { sha512 } from '@noble/hashes/sha2.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';

const SIZE = 624;
const SHIFT = 397;

/** Reads an index that the caller knows to exist. */
export function at<T>(list: ArrayLike<T>, index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`No item at ${index} of ${list.length}`);
  return item;
}

/** The seed and its SHA-512 as one big-endian integer, in 32-bit words from the low end. */
export function keyWords(seed: string): number[] {
  const text = utf8ToBytes(seed);
  const bytes = concatBytes(text, sha512(text)).reverse();
  const words = new Uint32Array(Math.ceil(bytes.length / 4));
  bytes.forEach((byte, i) => (words[i >> 2] = at(words, i >> 2) | (byte << (8 * (i % 4)))));
  return [...words.subarray(0, words.findLastIndex((word) => word !== 0) + 1)];
}

export function seededState(seed: string): Uint32Array {
  const key = keyWords(seed);
  const state = new Uint32Array(SIZE);
  const stirred = (i: number, factor: number): number => {
    const previous = state[i - 1] ?? 0;
    return Math.imul(previous ^ (previous >>> 30), factor);
  };
  state[0] = 19650218;
  for (let i = 1; i < SIZE; i++) state[i] = stirred(i, 1812433253) + i;

  let cursor = 1;
  const mix = (factor: number, offset: number): void => {
    state[cursor] = ((state[cursor] ?? 0) ^ stirred(cursor, factor)) + offset;
    if (++cursor < SIZE) return;
    state[0] = at(state, SIZE - 1);
    cursor = 1;
  };
  for (let round = 0; round < Math.max(SIZE, key.length); round++) {
    mix(1664525, at(key, round % key.length) + (round % key.length));
  }
  for (let round = 1; round < SIZE; round++) mix(1566083941, -cursor);
  state[0] = 0x80000000;
  return state;
}

function twisted(old: Uint32Array): Uint32Array {
  const state = old.slice();
  for (let i = 0; i < SIZE; i++) {
    const joined = ((state[i] ?? 0) & 0x80000000) | ((state[(i + 1) % SIZE] ?? 0) & 0x7fffffff);
    state[i] = (state[(i + SHIFT) % SIZE] ?? 0) ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
  }
  return state;
}

/** Paired arms ask for the same seeds, and seeding costs more than most episodes' draws. */
const recentStates = new Map<string, Uint32Array>();
const MOST_RECENT_STATES = 512;

function firstState(seed: string): Uint32Array {
  if (recentStates.size === MOST_RECENT_STATES) recentStates.clear();
  const state = recentStates.get(seed) ?? twisted(seededState(seed));
  recentStates.set(seed, state);
  return state;
}

const UNSEEDED = new Uint32Array();

/** CPython 3.11's `random.Random(text)`, draw for draw, so that seeds mean what they do in the paper. */
export class Random {
  private constructor(
    private readonly seed: string,
    private state: Uint32Array,
    private position: number,
  ) {}

  /** Seeding waits for the first draw, which many of an episode's streams never make. */
  static seeded(seed: string): Random {
    return new Random(seed, UNSEEDED, SIZE);
  }

  /** Cheap, because a state array is replaced and never changed. */
  copy(): Random {
    return new Random(this.seed, this.state, this.position);
  }

  uint32(): number {
    if (this.position === SIZE) {
      this.state = this.state === UNSEEDED ? firstState(this.seed) : twisted(this.state);
      this.position = 0;
    }
    let bits = this.state[this.position++] ?? 0;
    bits ^= bits >>> 11;
    bits ^= (bits << 7) & 0x9d2c5680;
    bits ^= (bits << 15) & 0xefc60000;
    return (bits ^ (bits >>> 18)) >>> 0;
  }

  /** Uniform in [0, 1). */
  fraction(): number {
    return ((this.uint32() >>> 5) * 2 ** 26 + (this.uint32() >>> 6)) / 2 ** 53;
  }

  below(limit: number): number {
    if (limit < 1) throw new RangeError('Cannot draw from nothing');
    for (;;) {
      const value = this.uint32() >>> Math.clz32(limit);
      if (value < limit) return value;
    }
  }

  choice<T>(list: readonly T[]): T {
    return at(list, this.below(list.length));
  }

  shuffled<T>(list: readonly T[]): T[] {
    const result = [...list];
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      [result[i], result[j]] = [at(result, j), at(result, i)];
    }
    return result;
  }

  sample<T>(list: readonly T[], size: number): T[] {
    // CPython switches method where a set of picks becomes smaller than a copy of the list.
    const copyLimit = size <= 5 ? 21 : 21 + 4 ** Math.ceil(Math.log2(size * 3) / 2);
    if (list.length > copyLimit) {
      const picked = new Set<number>();
      while (picked.size < size) picked.add(this.below(list.length));
      return [...picked].map((index) => at(list, index));
    }
    const pool = [...list];
    return Array.from({ length: size }, (_, taken) => {
      const index = this.below(pool.length - taken);
      const item = at(pool, index);
      pool[index] = at(pool, pool.length - taken - 1);
      return item;
    });
  }
}
