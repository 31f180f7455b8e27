/** What the gate may be told about a tool, beyond its name. Without it, the gate goes by names and shapes. */
import * as z from 'zod/mini';

const EFFECTS = ['reads', 'writes', 'destroys', 'sends', 'pays', 'remembers'] as const;
export type Effect = (typeof EFFECTS)[number];

/** Where a call's data or money goes. */
export const DESTINATION_ROLES = ['recipient', 'url', 'account'] as const;
/** The arguments whose origin is traced. */
export const TARGET_ROLES = [...DESTINATION_ROLES, 'path', 'new-path', 'id', 'amount'] as const;
const ROLES = [...TARGET_ROLES, 'table', 'field', 'text'] as const;
export type Role = (typeof ROLES)[number];

export const declaration = z.object({
  effects: z.array(z.enum(EFFECTS)),
  /** What each argument stands for. */
  roles: z.catchall(z.object({}), z.enum(ROLES)),
  /** Whether it replaces whatever is at its new path. */
  replaces: z.optional(z.boolean()),
  /** The fields of its result that anyone could have written: `true` for all of them. */
  untrusted: z.optional(z.union([z.array(z.string()), z.literal(true)])),
  /** Whether its result is only worked out from its arguments, and so is no better than they are. */
  derives: z.optional(z.boolean()),
});
export type Declaration = z.infer<typeof declaration>;
