/** Spans from OTLP, Tempo, Jaeger or a plain list, in one shape. */
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn, type Loose } from '../../io/loose';
import { textOfContent } from './values';

/** The keys under which one object lists spans. */
export const SPAN_LISTS = ['resourceSpans', 'resource_spans', 'batches', 'data', 'spans'];

export interface Span {
  trace: string;
  id: string;
  parent: string | null;
  /** In a unit of the file's own. */
  start: number;
  name: string;
  /** Null if it did not fail, and empty if it does not say why it did. */
  error: string | null;
  /** Whether the exporter's limit cost it some attributes. */
  isPartial: boolean;
  /** By dotted name, and only those of the GenAI conventions. */
  attributes: Map<string, Json>;
}

/** Keeps `gen_ai.request.model`, and drops the likes of `http.method`. */
const OF_INTEREST =
  /^(?:gen_ai|ai|llm|langfuse|exception\.message|tool|tool_call|openinference|session|input|output|error|otel|gcp\.vertex\.agent\.tool_\w+)(?:\.|$)/;
/**
 * These, such as `gen_ai.input.messages`, hold messages or arguments, whose own keys must be left
 * as they are.
 */
const WHOLE =
  /^gen_ai\.(?:\w+\.messages|system_instructions|tool\.(?:definitions|call\.\w+))$|^ai\.prompt\.\w+$|\.(?:value|arguments|args|json_schema|parameters|content)$/;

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

/** Where the Python and JavaScript SDKs keep a span's ids. */
function contextOf({ context, spanContext, _spanContext }: JsonObject): JsonObject {
  return objectOf(context ?? spanContext ?? _spanContext);
}

/** From a number, a date, or the JavaScript SDK's seconds and nanoseconds. */
export function timeOf(given: Loose): number {
  if (Array.isArray(given)) return Number(given[0]) * 1e3 + Number(given[1]) / 1e6 || 0;
  const time = labelOf(given) ?? '';
  // Dates are parsed to the millisecond, and quick steps differ by less.
  const [, finer = '0'] = /:\d\d\.\d{3}(\d+)/.exec(time) ?? [];
  return (Number.isNaN(Number(time)) ? Date.parse(time) + Number(`0.${finer}`) : Number(time)) || 0;
}

function traceIdOf(span: JsonObject): string | null {
  const { traceId, traceID, trace_id } = { ...contextOf(span), ...span };
  return labelOf(traceId, traceID, trace_id, span['context.trace_id']);
}

function spanIdOf(span: JsonObject): string | null {
  const { spanId, spanID, span_id } = { ...contextOf(span), ...span };
  return labelOf(spanId, spanID, span_id, span['context.span_id']);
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

  const { code, status_code, message, description } = objectOf(span.status);
  const status = labelOf(code, status_code, span.status_code, attributes.get('otel.status_code'));
  const [reference] = objectsIn(span.references);
  const failed =
    /^2$|ERROR/i.test(status ?? '') ||
    attributes.get('error') === true ||
    attributes.has('error.type');
  const dropped =
    span.droppedAttributesCount ?? span.dropped_attributes_count ?? span.dropped_attributes;
  return {
    trace: traceIdOf(span) ?? '',
    id: spanIdOf(span) ?? '',
    parent: labelOf(
      span.parentSpanId,
      span.parent_span_id,
      span.parent_id,
      reference?.spanID,
      spanIdOf(objectOf(span.parentSpanContext ?? span.parent)),
    ),
    start: timeOf(
      span.startTimeUnixNano ??
        span.start_time_unix_nano ??
        span.startTime ??
        span.start_time ??
        span.timestamp,
    ),
    name: labelOf(span.name, span.operationName) ?? '',
    error: failed
      ? textOfContent(attributes.get('exception.message') ?? message ?? description)
      : null,
    isPartial: Number(dropped) > 0,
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
