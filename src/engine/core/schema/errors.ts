/** Outside data that cannot be used. Its message is written for the user and names the cause. */
export class InputError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
