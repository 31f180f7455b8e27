/** LangSmith's runs: one to a line, in a list, or nested under `child_runs`. */
import type { JsonObject } from '../../core/schema/json';
import { labelOf, objectOf, objectsIn } from '../../io/loose';
import type { Exchange, Execution, Step } from './exchange';
import { factsWithScores } from './facts';
import { exchangeIn, executionIn } from './payloads';
import type { TraceFormat } from './reader';
import { timeOf } from './spans';
import { Steps } from './steps';
import { bestOf, usageOf } from './usage';
import { textOfContent, toolsOf } from './values';

/** A run's children are of its trace, whether or not they say so. */
function* runsIn(record: JsonObject, above: JsonObject = {}): Generator<JsonObject> {
  const trace_id = record.trace_id ?? above.trace_id ?? record.id ?? null;
  const run = { ...record, trace_id, parent_run_id: record.parent_run_id ?? above.id ?? null };
  if (typeof record.run_type === 'string') yield run;
  for (const child of objectsIn(record.child_runs)) yield* runsIn(child, run);
  for (const other of objectsIn(record.runs)) yield* runsIn(other);
}

function exchangeOf(run: JsonObject): Exchange | null {
  const exchange = exchangeIn(run.inputs, run.outputs);
  const { invocation_params, metadata } = objectOf(run.extra);
  // A run that was not counted has zeros.
  const counted = run.total_tokens === 0 ? undefined : usageOf(run);
  return (
    exchange && {
      ...exchange,
      model: labelOf(objectOf(metadata).ls_model_name, exchange.model),
      tools: exchange.tools.length ? exchange.tools : toolsOf(objectOf(invocation_params).tools),
      usage: bestOf(counted, exchange.usage),
    }
  );
}

/** LangSmith wraps a value that is no object as `{input}` or `{output}`. */
function executionOf({ name, inputs, outputs, error, extra }: JsonObject): Execution {
  const { input, ...others } = objectOf(inputs);
  return executionIn({
    tool: labelOf(name) ?? 'tool',
    id: labelOf(objectOf(extra).tool_call_id),
    input: Object.keys(others).length > 0 ? inputs : input,
    output: objectOf(outputs).output ?? (error ? undefined : (outputs ?? undefined)),
    error: error ? textOfContent(error) : null,
  });
}

function stepOf(run: JsonObject): Step {
  return {
    trace: labelOf(run.trace_id) ?? '',
    id: labelOf(run.id) ?? '',
    parent: labelOf(run.parent_run_id),
    name: labelOf(run.name) ?? '',
    start: timeOf(run.start_time),
    exchange: run.run_type === 'llm' ? exchangeOf(run) : null,
    execution: run.run_type === 'tool' ? executionOf(run) : null,
  };
}

/** An export of root runs alone has no model calls, but a graph's output is its whole conversation. */
function wholeOf(run: JsonObject): Exchange | null {
  const { messages } = objectOf(run.outputs);
  return Array.isArray(messages) ? exchangeOf({ ...run, inputs: messages, outputs: null }) : null;
}

export const langSmith: TraceFormat = {
  title: 'LangSmith runs',
  together: true,
  recognises: (first) => [...runsIn(first)].some((run) => 'inputs' in run || 'dotted_order' in run),
  whyEmpty: 'It has no run of type llm or tool with content. Export the child runs too.',
  async read(sources, take, remarks) {
    const steps = new Steps(remarks);
    const takeRun = (run: JsonObject): void => {
      const step = stepOf(run);
      const metadata = objectOf(objectOf(run.extra).metadata);
      // The run's own `session_id` is its project.
      const thread = labelOf(metadata.thread_id, metadata.session_id, metadata.conversation_id);
      if (thread) steps.conversations.set(step.trace, thread);
      if (step.parent) return steps.add(step);
      steps.add({ ...step, exchange: step.exchange ?? wholeOf(run) });
      const feedback = Object.entries(objectOf(run.feedback_stats));
      const scores = Object.fromEntries(feedback.map(([key, n]) => [key, objectOf(n).avg ?? null]));
      const about = { ...metadata, reference_example_id: run.reference_example_id ?? null };
      steps.facts.set(step.trace, factsWithScores(about, scores, remarks));
    };
    for (const { each } of sources) await each((record) => [...runsIn(record)].forEach(takeRun));
    await steps.giveTraces(take);
  },
};
