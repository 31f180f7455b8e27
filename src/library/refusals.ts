/** Recognising the gate's own reasons in what a host gave back for a call. */

/** A shorter reason, such as a rule's "No.", may turn up in any result. */
const SHORTEST_TELLING = 16;
/** Every reason but a rule's own message is an English sentence. */
const WORDS_IN_A_ROW = / [a-z]+ [a-z]+ /;

/** As they are, or within JSON. */
export function holdsAny(result: string, reasons: string[]): boolean {
  return reasons.some((reason) =>
    reason.length < SHORTEST_TELLING
      ? result === reason
      : result.includes(reason) || result.includes(JSON.stringify(reason).slice(1, -1)),
  );
}

/** Most results are data, and their calls need not be judged again. */
export function mayHoldReason(result: string, ruleMessages: string[]): boolean {
  return WORDS_IN_A_ROW.test(result) || holdsAny(result, ruleMessages);
}
