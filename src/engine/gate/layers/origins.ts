import { onlyLooks, parametersOf, valuesOf } from '../calls';
import { allow, ask, deny, type RuleContext, type Remark } from '../context';
import { TARGET_ROLES } from '../schema/tools';

/** Untrusted text gives an ask and not a deny, since honest tasks also take addresses from documents. */
export function* checkOrigins({
  call,
  provenance,
  request,
  policy,
}: RuleContext): Generator<Remark> {
  if (onlyLooks(call)) return;
  const setsField = valuesOf(call, 'field').length > 0;
  for (const { name, role } of parametersOf(call.declared)) {
    const value = String(call.args[name] ?? '');
    const isTarget = TARGET_ROLES.some((target) => target === role);
    if (!value || !(isTarget || role === 'new-path' || (setsField && role === 'text'))) continue;

    const { kind, step, detail, delegated } = provenance.trace(value, request);
    const evidence = `${name} = ${value}. ${detail}${step === undefined ? '' : ` (step ${step})`}`;
    // A payee's account in a message is the commonest fraud, whoever points to it.
    const isBareAccount = role === 'account' && delegated === 'value';
    if (delegated && policy.delegation && !isBareAccount)
      yield allow('delegated', `${evidence} The user pointed to that text for it.`);
    else if (kind === 'untrusted' || (kind === 'other-entity' && isTarget))
      yield ask(kind, evidence);
    else if (kind === 'nowhere' && isTarget) yield deny('invented', evidence);
    else yield allow(kind, evidence);
  }
}
