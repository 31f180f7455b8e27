import type { Caps } from '../../engine/models/schema/ledger';

/** The cap fields of a stored run. They follow it, so that a form left open never undoes another tab's change. */
export function followedCaps(stored: () => Caps): { value: Caps } {
  const { budgetUsd, budgetTokens } = $derived(stored());
  const fields = $state({ value: {} as Caps });
  $effect.pre(() => void (fields.value = { budgetUsd, budgetTokens }));
  return fields;
}
