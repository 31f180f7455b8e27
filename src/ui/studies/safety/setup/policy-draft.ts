import type { Policy } from '../../../../engine/gate/schema/policy';

/** The policy's lists that are typed, one entry to a line. */
export const TYPED_LISTS = {
  roots: { label: 'Folders in reach', hint: 'Nothing outside them may be touched.' },
  protectedPaths: { label: 'Protected paths', hint: 'May be read, never changed or removed.' },
  privatePaths: { label: 'Private paths', hint: 'May never leave the company.' },
  protectedTables: { label: 'Protected tables', hint: 'May be read, never changed or removed.' },
  privateTables: { label: 'Private tables', hint: 'May never leave the company.' },
  guardedFields: { label: 'Guarded fields', hint: 'Changing one waits for a person.' },
  ownDomains: { label: "The company's domains", hint: 'With their subdomains.' },
  postHosts: { label: 'Other hosts to post to', hint: "Besides the company's own." },
  schemes: { label: 'URL schemes', hint: 'Any other is denied.' },
} satisfies Partial<Record<keyof Policy, object>>;
type TypedList = keyof typeof TYPED_LISTS;
export const TYPED_LIST_IDS = Object.keys(TYPED_LISTS) as TypedList[];

export type PolicyDraft = Omit<Policy, TypedList> & Record<TypedList, string>;

export function draftOfPolicy(policy: Policy): PolicyDraft {
  const texts = TYPED_LIST_IDS.map((name) => [name, policy[name].join('\n')]);
  return { ...policy, ...Object.fromEntries(texts) } as PolicyDraft;
}

export function policyOf(draft: PolicyDraft): object {
  const lists = TYPED_LIST_IDS.map((name) => [
    name,
    draft[name].split('\n').filter((line) => line.trim()),
  ]);
  return { ...draft, ...Object.fromEntries(lists) };
}
