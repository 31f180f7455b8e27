import type { Halt } from '../../core/schema/halt';
import type { RunContent } from './run';

export const INTERRUPTED: Halt = {
  cause: 'interrupted',
  message: 'The run was interrupted. Every saved reply is kept, so it can go on where it stopped.',
};

export function isActive({ status }: Pick<RunContent, 'status'>): boolean {
  return status === 'running' || status === 'pausing';
}
