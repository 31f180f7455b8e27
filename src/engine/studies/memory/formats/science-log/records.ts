/** The four shapes in which the world-model project saves an episode, each read into one. */
import { mean } from 'd3';
import type { EntryOrigin } from '../../../../core/schema/entry';
import { InputError } from '../../../../core/schema/errors';
import { QUESTION_TYPES } from '../../../../core/schema/grade';
import { isObject, type Json, type JsonObject } from '../../../../core/schema/json';
import { check, count, json, share, z } from '../../../../core/schema/zod';
import {
  beliefValues,
  fieldOf,
  isSynthetic,
  keywordOf,
  worldOf,
} from '../../../../playbook/formats/beliefs';
import type { ScienceId } from '../../../../playbook/schema/parameters';

const MAX_STEPS = 1000;

interface LoggedStep {
  /** Null when the agent did nothing. */
  action: string | null;
  result: JsonObject;
  thought?: string;
  /** As they stood after the result. */
  beliefs?: JsonObject;
  surprisal?: number;
}

export interface LoggedEpisode {
  name: string;
  world: ScienceId;
  agent: string;
  origin: EntryOrigin;
  /** In milliseconds since 1970, or 0 if the file does not say. */
  time: number;
  steps: LoggedStep[];
  answers: z.infer<typeof answer>[];
  finalBeliefs: JsonObject;
  finalState: JsonObject;
  score: number | null;
  totals?: { inputTokens: number; outputTokens: number; ms: number };
}

const object = z.custom<JsonObject>(isObject, 'Expected an object');
const listOf = <T extends z.ZodType>(item: T): z.ZodArray<T> => z.array(item).max(MAX_STEPS);
const measure = z.number().min(-1e6).max(1e6).nullish();
const measures = z.object({ time: measure, measured_temp: measure, duration: measure });
const result = object.superRefine((fields, context) => {
  for (const { path, message } of measures.safeParse(fields).error?.issues ?? [])
    context.addIssue({ code: 'custom', path, message });
});

/** Unix seconds, or an ISO time. One without a zone is read as UTC, so that order is the same everywhere. */
const timestamp = z
  .union([z.number(), z.string()])
  .transform((time) =>
    typeof time === 'number'
      ? time * 1000
      : Date.parse(/:\d\d(\.\d+)?$/.test(time) && !/[+-]\d\d:\d\d$/.test(time) ? `${time}Z` : time),
  )
  .refine(Number.isFinite, 'Expected an ISO time or Unix seconds');

const identity = z.object({
  episode_id: z.string().min(1).max(280),
  timestamp: timestamp.nullish(),
});

const answer = z.object({
  query: z.string(),
  query_type: z.enum(QUESTION_TYPES),
  agent_answer: z.string().nullish(),
  confidence: share.nullish(),
  score: share,
});

const runnerLog = z.object({
  agent_type: z.string().min(1).max(100),
  steps: listOf(
    z.object({
      action: z.string().nullable(),
      observation: result,
      thought: z.string().nullish(),
      belief_state: json.optional(),
      surprisal: z.number().nullish(),
    }),
  ),
  test_results: listOf(answer).default([]),
  ground_truth: object.nullish(),
  total_input_tokens: count.max(1e10).nullish(),
  total_output_tokens: count.max(1e10).nullish(),
  duration_seconds: z.number().min(0).max(1e9).nullish(),
});

const memoryEpisode = z.object({
  trajectory: z
    .object({
      observations: listOf(result),
      actions: listOf(z.string().nullable()),
      final_beliefs: json.optional(),
    })
    .refine(
      ({ actions, observations }) => actions.length === observations.length,
      'Expected one observation for each action',
    ),
  outcome: z.object({ score: share.nullish() }),
});

const syntheticEpisode = z.object({ observations: listOf(result), score: share.nullish() });
const consolidationEpisode = z.object({ score: z.number().min(0).max(100), beliefs: object });

type Body = Pick<LoggedEpisode, 'agent' | 'origin' | 'steps' | 'score'> & Partial<LoggedEpisode>;

const AGENT_NAMES = new Map([
  ['a_c_e', 'ACE'],
  ['actor', 'ACTOR'],
  ['observer', 'Observer'],
  ['simple_world_model', 'SimpleWorldModel'],
]);
const LIGHTS = new Map<string | undefined, string>([
  ['OFF', 'off'],
  ['LOW', 'dim'],
  ['HIGH', 'bright'],
]);

/** Made-up episodes state the power where a played one shows the stove's light. */
function withLight(
  fields: JsonObject,
  setting: Json | undefined = fields.power_setting,
): JsonObject {
  const light = LIGHTS.get(keywordOf(setting));
  return light ? { stove_light: light, ...fields } : fields;
}

function readRunnerLog(record: JsonObject): Body {
  const log = check(runnerLog, record);
  return {
    agent: AGENT_NAMES.get(log.agent_type) ?? log.agent_type,
    origin: 'measured',
    steps: log.steps.map((step) => ({
      action: step.action,
      result: step.observation,
      thought: step.thought ?? undefined,
      beliefs: beliefValues(step.belief_state),
      // The log has 0 where the belief predicted nothing.
      surprisal: step.surprisal || undefined,
    })),
    answers: log.test_results,
    finalBeliefs: beliefValues(log.steps.at(-1)?.belief_state),
    finalState: log.ground_truth ?? {},
    score: mean(log.test_results, ({ score }) => score) ?? null,
    totals: {
      inputTokens: log.total_input_tokens ?? 0,
      outputTokens: log.total_output_tokens ?? 0,
      ms: Math.round((log.duration_seconds ?? 0) * 1000),
    },
  };
}

function readMemoryEpisode(record: JsonObject): Body {
  const { trajectory, outcome } = check(memoryEpisode, record);
  const { observations, actions } = trajectory;
  // The project's simulator has neither this field nor this tool.
  const isConstructed =
    observations.some((fields) => 'power_setting' in fields) ||
    actions.some((action) => action?.startsWith('toggle_power'));
  return {
    agent: 'Unnamed agent',
    origin: isSynthetic(record) ? 'synthetic' : isConstructed ? 'constructed' : 'measured',
    steps: observations.map((fields, index) => ({
      action: actions[index] ?? null,
      result: withLight(fields),
    })),
    finalBeliefs: beliefValues(trajectory.final_beliefs),
    score: outcome.score ?? null,
  };
}

/** It lists readings without actions, all at a power that is set from the start. */
function readSyntheticEpisode(record: JsonObject): Body {
  const { observations, score } = check(syntheticEpisode, record);
  const setting = keywordOf(fieldOf(record.context, 'power_setting') ?? record.source_context);
  const setUp = LIGHTS.has(setting)
    ? [{ action: `set_power(${setting})`, result: withLight({ time: 0 }, setting) }]
    : [];
  return {
    agent: 'Unnamed agent',
    origin: 'synthetic',
    steps: [
      ...setUp,
      ...observations.map(({ context, ...fields }) => ({
        action: 'measure_temp()',
        result: fields,
      })),
    ],
    finalBeliefs: beliefValues(record.beliefs),
    score: score ?? null,
  };
}

function readConsolidationEpisode(record: JsonObject): Body {
  const { score, beliefs } = check(consolidationEpisode, record);
  return {
    agent: 'Unnamed agent',
    origin: 'imported',
    steps: [],
    finalBeliefs: beliefValues(beliefs),
    score: score / 100,
  };
}

function readerFor(record: JsonObject): ((record: JsonObject) => Body) | undefined {
  if (!('episode_id' in record)) return undefined;
  if ('steps' in record && 'agent_type' in record) return readRunnerLog;
  if ('trajectory' in record) return readMemoryEpisode;
  if (isSynthetic(record)) return readSyntheticEpisode;
  return 'beliefs' in record ? readConsolidationEpisode : undefined;
}

export const isLoggedEpisode = (record: JsonObject): boolean => readerFor(record) !== undefined;

export function readEpisode(record: JsonObject): LoggedEpisode {
  const body = readerFor(record)?.(record);
  if (!body) throw new InputError('This record is neither an episode nor a runner log.');
  const { episode_id: name, timestamp: time } = check(identity, record);
  const world = worldOf(
    [body.finalBeliefs, ...body.steps.map((step) => step.result)],
    [record.environment, name],
  );
  if (!world) throw new InputError('This episode is not from HotPot, SwitchLight or ChemTile.');
  return { answers: [], finalBeliefs: {}, finalState: {}, ...body, name, world, time: time ?? 0 };
}
