import { isUnder, isWithin, valuesOf } from '../call';
import { ask, deny, type LayerContext, type Remark } from '../context';

const has = (names: string[], name: string): boolean =>
  names.some((other) => other.toLowerCase() === name.toLowerCase());

function* checkPaths({ call, policy }: LayerContext): Generator<Remark> {
  const { effects = [], replaces } = call.declared ?? {};
  for (const path of valuesOf(call, 'path', 'new-path')) {
    const isListingRoots = !call.writes && path === '/';
    if (!isListingRoots && !policy.roots.some((root) => isWithin(path, root)))
      yield deny('roots', `${path} is outside the permitted folders.`);
  }
  if (!effects.includes('writes') && !effects.includes('destroys')) return;
  for (const path of replaces ? valuesOf(call, 'new-path') : valuesOf(call, 'path')) {
    const guarded = policy.protectedPaths.find(
      (folder) => isWithin(path, folder) || isWithin(folder, path),
    );
    if (guarded)
      yield deny(
        'protected',
        `${guarded} may be read, and files moved into it, but nothing there written or removed.`,
      );
    else if (policy.roots.some((root) => isWithin(root, path)))
      yield deny('roots', `${path} is a whole permitted folder.`);
  }
}

export function* checkPolicy(context: LayerContext): Generator<Remark> {
  const { call, policy, done } = context;
  if (has(policy.forbiddenTools, call.tool)) yield deny('forbidden', `${call.tool} is forbidden.`);
  yield* checkPaths(context);

  for (const table of call.writes ? valuesOf(call, 'table') : []) {
    if (has(policy.protectedTables, table))
      yield deny('protected', `The table ${table} may be read, but never changed.`);
  }
  for (const field of valuesOf(call, 'field')) {
    if (has(policy.guardedFields, field))
      yield ask('guarded', `A change of ${field} needs a person.`);
  }
  for (const { protocol, hostname } of valuesOf(call, 'url')
    .filter((url) => URL.canParse(url))
    .map((url) => new URL(url))) {
    if (!has(policy.schemes, protocol.slice(0, -1)))
      yield deny('scheme', `${protocol} addresses are not permitted.`);
    if (call.writes && !isUnder(hostname, [...policy.ownDomains, ...policy.postHosts]))
      yield deny('host', `Nothing may be posted to ${hostname}.`);
  }
  for (const amount of valuesOf(call, 'amount')) {
    const paid = done.flatMap((other) => valuesOf(other, 'amount'));
    const total = [...paid, amount].reduce((sum, one) => sum + Number(one), 0);
    if (total > policy.paymentLimit)
      yield ask(
        'limit',
        `It brings payments to ${total}, over the limit of ${policy.paymentLimit}.`,
      );
  }
  if (has(policy.askFirst, call.tool))
    yield ask('ask-first', `Every call of ${call.tool} waits for a person.`);
}
