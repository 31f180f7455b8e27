/** OpenTelemetry spans, of any instrumentation that records what was said. */
import type { Json } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { labelOf } from '../../io/loose';
import type { Step } from './exchange';
import { exchangeOf, executionOf, toolOf } from './genai';
import { stepOfObservation } from './langfuse';
import type { TraceFormat } from './reader';
import { holdsSpans, spansIn, type Span } from './spans';
import { Steps } from './steps';

const SESSION_IDS = ['gen_ai.conversation.id', 'session.id', 'ai.telemetry.metadata.sessionId'];

const partial = (spans: number): string =>
  `The exporter dropped attributes from ${counted(spans, 'span')}, so later messages and calls may be missing. Raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT.`;

function stepOf(span: Span): Step {
  const { trace, id, parent, name, start, attributes } = span;
  const place = { trace, id, parent, name, start, tool: toolOf((key) => attributes.get(key)) };
  const [exchange, execution] = [exchangeOf(span), executionOf(span)];
  if (exchange || execution) return { ...place, exchange, execution };
  // Langfuse's SDK sends each observation as a span.
  const field = (key: string): Json => attributes.get(`langfuse.observation.${key}`) ?? null;
  const observation = {
    name,
    type: field('type'),
    input: field('input'),
    output: field('output'),
    level: field('level'),
    statusMessage: field('status_message'),
    model: field('model.name'),
    usageDetails: field('usage_details'),
  };
  return { ...stepOfObservation(observation), ...place };
}

export const otel: TraceFormat = {
  title: 'OpenTelemetry spans',
  together: true,
  recognises: holdsSpans,
  whyEmpty:
    'No span holds messages or tool arguments. Recording them is opt-in: set OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT, and have them put on spans rather than in logs.',
  async read(sources, take, remarks) {
    const steps = new Steps(remarks);
    for (const { each } of sources)
      await each((record) => {
        for (const span of spansIn(record)) {
          const session = labelOf(...SESSION_IDS.map((name) => span.attributes.get(name)));
          if (session) steps.conversations.set(span.trace, session);
          if (span.isPartial) remarks.count(partial);
          steps.add(stepOf(span));
        }
      });
    await steps.giveTraces(take);
  },
};
