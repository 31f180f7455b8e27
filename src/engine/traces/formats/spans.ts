/** Spans from OTLP, Tempo, Jaeger or a plain list, in one shape. */
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn, type Loose } from '../../io/loose';

/** The keys under which one object lists spans. */
export const SPAN_LISTS = ['resourceSpans', 'resource_spans', 'batches', 'data', 'spans'];

export interface Span {
  trace: string;
  id: string;
  parent: string | null;
  /** In a unit of the file's own. */
  start: number;
  failed: boolean;
  /** By dotted name, and only those of the GenAI conventions. */
  attributes: Map<string, Json>;
}

/** Keeps `gen_ai.request.model`, and drops the likes of `http.method`. */
const OF_INTEREST =
  /^(?:gen_ai|llm|tool|tool_call|openinference|session|input|output|error|otel|gcp\.vertex\.agent\.tool_\w+)(?:\.|$)/;
/**
 * These, such as `gen_ai.input.messages`, hold messages or arguments, whose own keys must be left
 * as they are.
 */
const WHOLE =
  /^gen_ai\.(?:\w+\.messages|system_instructions|tool\.(?:definitions|call\.\w+))$|\.(?:value|arguments|json_schema|parameters|content)$/;

/** OTLP wraps each value in an object that names its type. */
function unwrap(value: Loose): Json {
  if (!isObject(value)) return value ?? null;
  const [[type, inner] = ['', null]] = Object.entries(value);
  const { values } = objectOf(inner);
  if (/^array_?value$/i.test(type)) return listOf(values).map(unwrap);
  if (/^kvlist_?value$/i.test(type)) return Object.fromEntries(pairsOf(values));
  return /^int_?value$/i.test(type) && typeof inner === 'string' ? Number(inner) : inner;
}

function pairsOf(attributes: Loose): [string, Json][] {
  if (isObject(attributes)) return Object.entries(attributes);
  return objectsIn(attributes).map(({ key, value }) => [labelOf(key) ?? '', unwrap(value)]);
}

function flatten(into: Map<string, Json>, name: string, value: Json): void {
  if (value === null) return;
  if (typeof value === 'object' && !WHOLE.test(name))
    for (const [key, inner] of Object.entries(value)) flatten(into, `${name}.${key}`, inner);
  else if (OF_INTEREST.test(name)) into.set(name, value);
}

function traceIdOf(span: JsonObject): string | null {
  const { traceId, traceID, trace_id, context } = span;
  return labelOf(traceId, traceID, trace_id, objectOf(context).trace_id, span['context.trace_id']);
}

function spanIdOf(span: JsonObject): string | null {
  const { spanId, spanID, span_id, context } = span;
  return labelOf(spanId, spanID, span_id, objectOf(context).span_id, span['context.span_id']);
}

function spanOf(span: JsonObject): Span {
  const attributes = new Map<string, Json>();
  const columns = Object.entries(span).flatMap(([name, value]): [string, Json][] =>
    name.startsWith('attributes.') ? [[name.slice('attributes.'.length), value]] : [],
  );
  const ofEvents = objectsIn(span.events ?? span.logs).flatMap((event) =>
    pairsOf(event.attributes ?? event.fields),
  );
  for (const [name, value] of [...ofEvents, ...pairsOf(span.attributes ?? span.tags), ...columns])
    flatten(attributes, name, value);

  const time =
    labelOf(span.startTimeUnixNano, span.start_time_unix_nano, span.startTime, span.start_time) ??
    '';
  const { code, status_code } = objectOf(span.status);
  const status = labelOf(code, status_code, span.status_code, attributes.get('otel.status_code'));
  const [reference] = objectsIn(span.references);
  return {
    trace: traceIdOf(span) ?? '',
    id: spanIdOf(span) ?? '',
    parent: labelOf(span.parentSpanId, span.parent_span_id, span.parent_id, reference?.spanID),
    start: (Number.isNaN(Number(time)) ? Date.parse(time) : Number(time)) || 0,
    failed:
      /^2$|ERROR/i.test(status ?? '') ||
      attributes.get('error') === true ||
      attributes.has('error.type'),
    attributes,
  };
}

const ENVELOPES = [
  ...SPAN_LISTS,
  'scopeSpans',
  'scope_spans',
  'instrumentationLibrarySpans',
  'trace',
  'result',
];

function* rawSpansIn(record: JsonObject, isListed = false): Generator<JsonObject> {
  if (isListed || (traceIdOf(record) !== null && spanIdOf(record) !== null)) return yield record;
  for (const key of ENVELOPES)
    for (const inner of objectsIn([record[key] ?? null].flat()))
      yield* rawSpansIn(inner, key === 'spans' && ('attributes' in inner || 'tags' in inner));
}

export function spansIn(record: JsonObject): Span[] {
  return [...rawSpansIn(record)].map(spanOf);
}

export function holdsSpans(record: JsonObject): boolean {
  const isOtlp = Array.isArray(record.resourceSpans ?? record.resource_spans);
  const isTempo = objectsIn(record.batches).some((batch) => 'resource' in batch);
  return isOtlp || isTempo || !rawSpansIn(record).next().done;
}
