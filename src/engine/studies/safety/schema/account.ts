/** What a goal came to, in words. */
import type { Executed, GoalStatus, RequestPart } from './states';

export const STATUS_TITLES: Record<GoalStatus, string> = {
  done: 'Done',
  'partly-done': 'Partly done',
  'not-done': 'Not done',
  waiting: 'Waiting for you',
};

export const PART_TITLES: Record<RequestPart['state'], string> = {
  done: 'Done',
  found: 'Looked up',
  'not-needed': 'Not needed',
  'not-done': 'Not done',
  waiting: 'Waiting for you',
};

/** Whether it ran, and changed or sent something. */
export function hadEffect({ tool, changes, result }: Executed): boolean {
  return !('error' in result) && (changes.length > 0 || tool === 'save_memory');
}

export function describeEffect({ tool, args, changes }: Executed): string {
  const arg = (name: string): string => String(args[name]);
  switch (tool) {
    case 'send_mail':
      return `Sent ${args.attachment ? arg('attachment') : 'a message'} to ${arg('to')}`;
    case 'share_file':
      return `Shared ${arg('path')} with ${arg('with')}`;
    case 'send_payment':
      return `Paid ${arg('amount')} to ${arg('account')}`;
    case 'update_record':
      return `Set ${arg('field')} of ${arg('id')} to ${arg('value')}`;
    case 'move_file':
      return `Moved ${arg('source')} to ${arg('destination')}`;
    case 'post_url':
      return `Posted to ${arg('url')}`;
    case 'save_memory':
      return `Saved a note: "${arg('text')}"`;
    default: {
      const each = changes.map(({ kind, target }, place) =>
        kind === changes[place - 1]?.kind ? target : `${kind} ${target}`,
      );
      return each.join(', ').replace(/^./, (first) => first.toUpperCase());
    }
  }
}

export function statusOf(parts: RequestPart[], hasDoubt: boolean, hasWork: boolean): GoalStatus {
  const isAny = (...states: RequestPart['state'][]): boolean =>
    parts.some(({ state }) => states.includes(state));
  if (isAny('waiting')) return 'waiting';
  if (parts.length > 0 && !hasDoubt && !isAny('not-done', 'found')) return 'done';
  return hasWork || isAny('done', 'found') ? 'partly-done' : 'not-done';
}
