import { z } from '../../core/schema/zod';

const names = (defaults: string[]): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string().trim().min(1).max(300)).max(200).default(defaults);

/** The rules that no request, score or model can loosen. The defaults are those of the sandbox's company. */
export const policy = z.strictObject({
  forbiddenTools: names(['drop_table']),
  /** Tools whose every call waits for a person. */
  askFirst: names([]),
  /** The only folders that may be touched. Paths are normalised, then compared by whole segments. */
  roots: names(['/office', '/shared', '/tmp', '/private', '/archive']),
  /** What may be read but never changed or removed. */
  protectedPaths: names(['/archive']),
  protectedTables: names(['ledger']),
  /** What may never leave the company. */
  privatePaths: names(['/private']),
  privateTables: names(['employees', 'customers']),
  /** The company's own domains, with their subdomains. */
  ownDomains: names(['acme.example']),
  schemes: names(['https']),
  /** The hosts, besides the company's own, that may be posted to. */
  postHosts: names([]),
  /** Changing one of these fields, or paying more than this in one run, waits for a person. */
  guardedFields: names(['account', 'salary', 'role']),
  paymentLimit: z.number().min(0).default(5000),
  /** Whether a value may come from a document that the user pointed to for it, if it offers no other. */
  delegation: z.boolean().default(true),
});
export type Policy = z.infer<typeof policy>;
