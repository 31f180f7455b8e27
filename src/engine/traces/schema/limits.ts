/** Apart from the other schemas, so that the gate library needs none of them. */
export const TRACE_LIMITS = { traces: 100_000, messages: 10_000, tools: 2000 };

/** The tool of a result whose call the log does not have. */
export const UNLOGGED_TOOL = '(call not logged)';
