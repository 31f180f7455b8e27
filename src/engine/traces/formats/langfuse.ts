/** Langfuse: a trace's download, the API's traces and observations, and the rows of a bulk export. */
import { sum } from 'd3';
import type { JsonObject } from '../../core/schema/json';
import { labelOf, objectOf, objectsIn } from '../../io/loose';
import type { Step } from './exchange';
import { factsWithScores } from './facts';
import { toolOf } from './genai';
import { exchangeIn, executionIn } from './payloads';
import type { TraceFormat } from './reader';
import { timeOf } from './spans';
import { Steps } from './steps';
import { amountOf, bestOf, usageFrom, usageOf, type Usage } from './usage';
import { decoded, textOfContent } from './values';

/** Bulk exports and the Python client spell `traceId` as `trace_id`. */
function camelCased(row: JsonObject): JsonObject {
  const camel = (name: string): string => name.replace(/_([a-z])/g, (_, c) => c.toUpperCase());
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [camel(name), value]));
}

const isObservation = ({ id, traceId, type, startTime }: JsonObject): boolean =>
  Boolean(id && traceId && startTime) && /^[A-Z]+$/.test(labelOf(type) ?? '');

const isScore = ({ traceId, name, dataType }: JsonObject): boolean =>
  Boolean(traceId && name && dataType);

const isTrace = ({ observations, projectId, htmlPath }: JsonObject): boolean =>
  Array.isArray(observations) &&
  (Boolean(projectId ?? htmlPath) || objectsIn(observations).map(camelCased).some(isObservation));

/** A download lists its observations twice, and only the outer list has their content, so that comes first. */
function* rowsIn(record: JsonObject): Generator<JsonObject> {
  const row = camelCased(record);
  yield row;
  for (const key of ['data', 'observations', 'trace', 'scores'])
    for (const inner of objectsIn([row[key] ?? null].flat())) yield* rowsIn(inner);
}

/** Langfuse counts kinds of token apart, as `input` and `input_cache_read`. */
function usageIn(observation: JsonObject): Usage {
  const details = objectOf(decoded(observation.usageDetails ?? observation.usage));
  const side = (name: string): number | undefined =>
    name in details
      ? sum(Object.entries(details), ([key, n]) => (key.includes(name) ? amountOf(n) : 0))
      : undefined;
  const { totalCost, calculatedTotalCost, costDetails } = observation;
  // A cost of zero means that it has no price for the model.
  const cost = amountOf(objectOf(costDetails).total, totalCost, calculatedTotalCost) || undefined;
  return bestOf(usageFrom(side('input'), side('output'), cost), usageOf(details));
}

export function stepOfObservation(observation: JsonObject): Step {
  const { input, output, level, statusMessage, model, providedModelName } = observation;
  const type = labelOf(observation.type)?.toUpperCase();
  const metadata = objectOf(decoded(observation.metadata));
  const attributes = objectOf(decoded(metadata.attributes));
  const name = labelOf(observation.name) ?? '';
  const tool = toolOf((key) => attributes[key]) ?? (type === 'TOOL' ? name : null);
  const id = attributes['gen_ai.tool.call.id'] ?? attributes['ai.toolCall.id'];
  const exchange = type === 'GENERATION' ? exchangeIn(input, output) : null;
  return {
    trace: labelOf(observation.traceId) ?? '',
    id: labelOf(observation.id) ?? '',
    parent: labelOf(observation.parentObservationId),
    name,
    start: timeOf(observation.startTime),
    tool,
    exchange: exchange && {
      ...exchange,
      model: labelOf(model, providedModelName, exchange.model),
      usage: bestOf(usageIn(observation), exchange.usage),
    },
    execution:
      tool && (input ?? output ?? null) !== null
        ? executionIn({
            tool,
            id: labelOf(id, decoded(metadata.tool_call_id)),
            input,
            output: output ?? undefined,
            error: level === 'ERROR' ? textOfContent(statusMessage) : null,
          })
        : null,
  };
}

export const langfuse: TraceFormat = {
  title: 'Langfuse export',
  together: true,
  recognises: (first) =>
    [...rowsIn(first)].some((row) => isObservation(row) || isTrace(row) || isScore(row)),
  whyEmpty:
    'No generation or tool in it has an input or an output. Export the observations with those fields, or download a whole trace.',
  async read(sources, take, remarks) {
    const steps = new Steps(remarks);
    const [metadata, scores] = [new Map<string, JsonObject>(), new Map<string, JsonObject>()];
    const takeRow = (row: JsonObject): void => {
      const trace = labelOf(row.traceId, row.id) ?? '';
      if (isScore(row)) {
        // The score of one step is not the run's.
        if (!row.observationId)
          scores.set(trace, { ...scores.get(trace), [String(row.name)]: row.value ?? null });
        return;
      }
      const session = labelOf(row.sessionId);
      if (session) steps.conversations.set(trace, session);
      if (isObservation(row)) steps.add(stepOfObservation(row));
      if (!row.parentObservationId)
        metadata.set(trace, { ...metadata.get(trace), ...objectOf(decoded(row.metadata)) });
    };
    for (const { each } of sources) await each((record) => [...rowsIn(record)].forEach(takeRow));
    for (const trace of new Set([...metadata.keys(), ...scores.keys()])) {
      const facts = factsWithScores(metadata.get(trace) ?? {}, scores.get(trace) ?? {}, remarks);
      steps.facts.set(trace, facts);
    }
    await steps.giveTraces(take);
  },
};
