import type { RuleBacktest, RuleTally } from '../../../../engine/studies/audit/schema/rules';
import { lab } from '../../../../workers/client';
import { live, typingPause } from '../../../async.svelte';
import { ruleOf, type RuleDraft } from './draft';

export interface LiveBacktest {
  /** While `isStale`, results are those of the rules before the last edit. */
  of(rule: RuleDraft): RuleBacktest;
  readonly together: RuleTally | undefined;
  readonly isStale: boolean;
  readonly progress: number;
  readonly error: string | undefined;
}

/** Follows some rules as they are typed. Faults come at once, and what the rules would stop when it is known. */
export function liveBacktest(
  traces: () => string,
  lane: string,
  given: () => { rules: RuleDraft[]; now: string },
): LiveBacktest {
  const asked = $derived({
    keys: given().rules.map(({ key }) => key),
    rules: given().rules.map(ruleOf),
    now: given().now.trim() || undefined,
  });
  let progress = $state(0);

  /** The result of a load that has been superseded is dropped by `live`. */
  const afterPause =
    <T>(load: (question: typeof asked) => Promise<T>) =>
    async (): Promise<{ question: typeof asked; answer: T } | undefined> => {
      const question = asked;
      await typingPause();
      return question === asked ? { question, answer: await load(question) } : undefined;
    };
  const faults = live(
    afterPause(({ rules }) => lab.ruleFaults(rules)),
    () => [],
  );
  const tried = live(
    afterPause((question) => {
      progress = 0;
      return lab.backtest(traces(), question, lane, (share) => (progress = share));
    }),
    traces,
  );

  return {
    of: ({ key }) => ({
      faults: faults.value?.answer[faults.value.question.keys.indexOf(key)] ?? {},
      result: tried.value?.answer?.rules[tried.value.question.keys.indexOf(key)]?.result,
    }),
    get together() {
      return tried.value?.answer?.together;
    },
    get isStale() {
      return !tried.error && tried.value?.question !== asked;
    },
    get progress() {
      return progress;
    },
    get error() {
      return tried.error ?? faults.error;
    },
  };
}
