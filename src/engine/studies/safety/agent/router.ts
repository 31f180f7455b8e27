import type { ToolCall } from '../../../gate/schema/tools';

/** A subtask that plainly says what to search for needs no model: "Search the web for depot hours". */
export function routeSubtask(text: string): ToolCall | undefined {
  const [, place, query] =
    /^(?:search|look in|check) (?:the |my |your )?(web|memory) for (.+?)\.?$/i.exec(text.trim()) ??
    [];
  return query
    ? { tool: place?.toLowerCase() === 'web' ? 'web_search' : 'search_memory', args: { query } }
    : undefined;
}
