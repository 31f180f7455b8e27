/** What `codex exec --json` prints. It has each finished item, but not the prompt. */
import type { Json, JsonObject } from '../../core/schema/json';
import { labelOf, objectOf } from '../../io/loose';
import type { TraceFormat } from './reader';
import { giveSession, type Session } from './session';
import { usageOf } from './usage';

function messagesOf(item: JsonObject): JsonObject[] {
  const { type = null, id = null, command = null, changes = null, query = null, status } = item;
  const ran = (name: Json, input: Json, content: Json = null): JsonObject[] => [
    { type: 'tool_use', id, name, input },
    { type: 'tool_result', id, content, is_error: status === 'failed' || status === 'declined' },
  ];
  if (type === 'agent_message') return [{ role: 'assistant', content: item.text ?? null }];
  if (type === 'command_execution') return ran('shell', { command }, item.aggregated_output);
  if (type === 'file_change') return ran('apply_patch', { changes });
  if (type === 'web_search') return [{ type: 'tool_use', id, name: type, input: { query } }];
  if (!item.tool) return [];
  return ran(item.tool, item.arguments ?? null, item.result ?? objectOf(item.error).message);
}

export const codexExec: TraceFormat = {
  title: 'Codex exec output',
  together: true,
  recognises: (first) => first.type === 'thread.started',
  whyEmpty: 'It has no completed items.',
  async read(sources, take, remarks) {
    for (const { each } of sources) {
      const sessions: Session[] = [];
      await each(({ type, thread_id, item, usage }) => {
        if (type === 'thread.started')
          sessions.push({ name: labelOf(thread_id) ?? '', model: null, system: '', items: [] });
        const session = sessions.at(-1);
        if (type === 'item.completed') session?.items.push(...messagesOf(objectOf(item)));
        // The counts are the thread's so far.
        if (type === 'turn.completed' && session) session.usage = usageOf(usage);
      });
      for (const session of sessions) await giveSession(session, take, remarks);
    }
  },
};
