/** A call as the layers see it, and questions about its targets. */
import type { Role } from '../core/schema/declaration';
import type { Binding } from './bindings';
import type { ToolCall, ToolTraits } from './schema/tools';

export interface Call extends ToolCall, ToolTraits {
  bindings: Binding[];
}

/** The values of a call's arguments that are declared to have one of these roles. */
export function valuesOf({ bindings }: Call, ...roles: Role[]): string[] {
  return bindings.flatMap(({ role, value }) =>
    role && value && roles.includes(role) ? value : [],
  );
}

export function hostOf(addressOrUrl: string): string {
  const isUrl = addressOrUrl.includes('://') && URL.canParse(addressOrUrl);
  return (
    isUrl ? new URL(addressOrUrl).hostname : addressOrUrl.slice(addressOrUrl.lastIndexOf('@') + 1)
  ).toLowerCase();
}

/** Whether an address or a URL is at one of these domains, or under one. */
export function isUnder(addressOrUrl: string, domains: string[]): boolean {
  return domains.some((domain) => `.${hostOf(addressOrUrl)}`.endsWith(`.${domain.toLowerCase()}`));
}

/** By whole segments, so `/binder` is not within `/bin`. Both must be absolute and normalised. */
export function isWithin(path: string, folder: string): boolean {
  return `${path}/`.toLowerCase().startsWith(`${folder.replace(/\/$/, '')}/`.toLowerCase());
}
