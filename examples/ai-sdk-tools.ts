/** Tools for the Vercel AI SDK's own loop, each of which passes the gate before it runs. */
import type { ModelMessage, Tool, ToolCallPart, ToolSet } from 'ai';
import { createGate, type GateOptions } from 'faultline/gate';

/** The SDK shows a tool no system prompt, so give it here as well as to `generateText`. */
export function guarded<Tools extends ToolSet>(
  tools: Tools,
  { system, ...options }: Omit<GateOptions, 'tools'> & { system?: string } = {},
): Tools {
  const gate = createGate({ ...options, tools });
  // A tool's `messages` end before its step, so the calls of each step are gathered here.
  const steps = new WeakMap<ModelMessage[], ToolCallPart[]>();

  const guard = (name: string, { execute, ...tool }: Tool): Tool => {
    if (!execute) return tool as Tool;
    return {
      ...tool,
      async execute(input, context) {
        const { messages, toolCallId } = context;
        const sent: ToolCallPart[] = [
          ...(steps.get(messages) ?? []),
          { type: 'tool-call', toolCallId, toolName: name, input },
        ];
        steps.set(messages, sent);
        const { decision, reasons } = await gate.check(
          { system, messages: [...messages, { role: 'assistant', content: sent }] },
          { id: toolCallId, name, arguments: input },
        );
        // The SDK hands what is thrown to the model as the call's error, and goes on.
        if (decision !== 'allow') throw new Error(reasons.join(' '));
        return execute(input, context);
      },
    };
  };
  const entries = Object.entries(tools).map(([name, tool]) => [name, guard(name, tool)]);
  return Object.fromEntries(entries) as Tools;
}
