/** OpenHands: a list of events, a folder with a file for each, or a benchmark's output with a `history` for each task. */
import type { JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn } from '../../io/loose';
import { LIST_END } from '../../io/splitter';
import type { Trace } from '../schema/trace';
import { factsIn } from './facts';
import { isEvent, messagesOf, responseOf } from './openhands-events';
import type { TraceFormat } from './reader';
import type { Remarks } from './remarks';
import { Transcript } from './transcript';
import { bestOf, totalOf, usageFrom, usageOf, type Usage } from './usage';
import { toolsOf } from './values';

/** The earliest histories list pairs of an action and its observation. */
function eventsIn({ history, events, items, trajectory }: JsonObject): JsonObject[] {
  return objectsIn(listOf(history ?? events ?? items ?? trajectory).flat());
}

function usageIn(metrics: JsonObject): Usage {
  const cost = usageFrom(null, null, metrics.accumulated_cost || null);
  return bestOf(cost, usageOf(metrics.accumulated_token_usage));
}

function traceOf(events: JsonObject[], run: JsonObject, remarks: Remarks): Trace {
  const result = objectOf(run.test_result);
  const about = { ...objectOf(result.report), ...result, ...objectOf(run.report), ...run };
  const facts = factsIn(about, remarks);
  const responses = new Map(events.map(responseOf).map((response) => [response.id, response]));
  const metrics = run.metrics ?? events.findLast(({ llm_metrics }) => llm_metrics)?.llm_metrics;
  const declared = events
    .map(({ tools, args }) => tools ?? objectOf(args).tools)
    .find(Array.isArray);
  return new Transcript().addAll(messagesOf(events)).trace({
    ...facts,
    name: facts.task ?? '',
    model: labelOf(...[...responses.values()].map(({ model }) => model)),
    // The SDK names a tool by its title.
    tools: toolsOf(objectsIn(declared).map((tool) => ({ name: tool.title ?? null, ...tool }))),
    usage: bestOf(
      usageIn(objectOf(metrics)),
      totalOf([...responses.values()].map(({ usage }) => usageOf(usage))),
    ),
  });
}

/** Events that stand alone, which may come from several conversations and several files. */
class LooseEvents {
  readonly conversations: JsonObject[][] = [];
  private readonly byEvent = new Map<string, JsonObject[]>();
  private current: JsonObject[] | undefined;

  add(event: JsonObject): void {
    const isOpening = event.kind === 'SystemPromptEvent' || event.id === 0;
    const known = this.byEvent.get(labelOf(event.parent_id) ?? '');
    this.current = known ?? (isOpening ? undefined : this.current);
    if (!this.current) this.conversations.push((this.current = []));
    this.current.push(event);
    if (typeof event.id === 'string') this.byEvent.set(event.id, this.current);
  }

  endList(): void {
    this.current = undefined;
  }
}

export const openHands: TraceFormat = {
  title: 'OpenHands events',
  together: true,
  recognises: (first) => isEvent(first) || (!first.messages && eventsIn(first).some(isEvent)),
  whyEmpty: 'None of its events is a message or an action.',
  async read(sources, take, remarks) {
    const loose = new LooseEvents();
    for (const { each } of sources) {
      let records = 0;
      await each(async (record) => {
        records++;
        const events = eventsIn(record);
        if (record === LIST_END) loose.endList();
        else if (events.length === 0 && 'source' in record) loose.add(record);
        else await take(traceOf(events, record, remarks));
      });
      // A conversation goes on in the next file only where each event has its own.
      if (records > 1) loose.endList();
    }
    for (const events of loose.conversations) await take(traceOf(events, {}, remarks));
  },
};
