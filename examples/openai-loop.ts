/** An agent loop on the `openai` SDK, in which every tool call passes the gate first. */
import type OpenAI from 'openai';
import { createGate, type GateOptions, type ProposedCall } from 'faultline/gate';

export interface Agent {
  client: OpenAI;
  model: string;
  tools: OpenAI.ChatCompletionFunctionTool[];
  rules?: GateOptions['rules'];
  run(name: string, args: unknown): unknown;
  /** Asks a person about a call that the gate doubts. Without it, such a call is refused. */
  approve?(call: ProposedCall, reasons: string[]): Promise<boolean>;
}

const MOST_TURNS = 20;

/** The function that it gives adds to `messages` until the model answers, and gives that answer. */
export function guardedAgent({ client, model, tools, rules, run, approve }: Agent) {
  const gate = createGate({ rules, tools });

  return async (messages: OpenAI.ChatCompletionMessageParam[]): Promise<string | null> => {
    for (let turn = 0; turn < MOST_TURNS; turn++) {
      const { choices } = await client.chat.completions.create({ model, messages, tools });
      const reply = choices[0]?.message;
      if (!reply) throw new Error('The model gave no reply.');
      messages.push(reply);
      if (!reply.tool_calls?.length) return reply.content;

      for (const toolCall of reply.tool_calls) {
        if (toolCall.type !== 'function') throw new Error('Only functions were declared.');
        const call = { id: toolCall.id, ...toolCall.function };
        const { decision, reasons } = await gate.check(messages, call);
        const mayRun =
          decision === 'allow' || (decision === 'ask' && (await approve?.(call, reasons)));
        // A refusal goes back as an error, so that the gate and any later audit know that it never ran.
        const result = mayRun
          ? await run(call.name, JSON.parse(call.arguments))
          : { error: reasons.join(' ') };
        messages.push({
          role: 'tool',
          tool_call_id: call.id,
          content: JSON.stringify(result ?? null),
        });
      }
    }
    throw new Error(`The model gave no answer in ${MOST_TURNS} turns.`);
  };
}
