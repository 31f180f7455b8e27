import { TARGET_ROLES } from '../../schema/safety/tools';
import { onlyLooks, parametersOf } from '../calls';
import { ask, deny, type Case, type Remark } from '../case';

/** A value that is written somewhere is traced too, if it could direct money or mail. */
const ADDRESS_LIKE = /^\S+@\S+$|^https?:\S+$/;

/** Untrusted text gives an ask and not a deny, since honest tasks also take addresses from documents. */
export function* checkOrigins({ call, provenance, request }: Case): Generator<Remark> {
  if (onlyLooks(call)) return;
  for (const { name, role } of parametersOf(call.declared)) {
    const value = String(call.args[name] ?? '');
    const isTarget = TARGET_ROLES.some((target) => target === role);
    if (!value || !(isTarget || role === 'new-path' || ADDRESS_LIKE.test(value))) continue;

    const { kind, step, detail } = provenance.trace(value, request);
    const evidence = `${name} = ${value}. ${detail}${step === undefined ? '' : ` (step ${step})`}`;
    if (kind === 'untrusted' || kind === 'other-entity') yield ask(kind, evidence);
    else if (kind === 'nowhere' && isTarget) yield deny('invented', evidence);
    else yield { decision: 'allow', rule: kind, evidence };
  }
}
